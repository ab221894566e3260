#include <fmt/ranges.h>

#include <set>

#include "app/jobs/findings/findings.h"
#include "app/jobs/findings/layer_times.h"
#include "backends/targets.h"
#include "core/kernel/operands.h"
#include "core/kernel/text.h"

namespace temper::jobs {
namespace {

/// Below this share of the pass no finding is kept, so a kernel's loop nest is not worth making.
constexpr double kLeastShareForLoops = 0.01;
constexpr int64_t kThoroughTrials = 100;

void addRoofline(KernelEvidence& evidence, const Kernel& kernel, const Roofline& roofline) {
  const auto msWith = [&](Roofline changed) { return rooflineMs(kernel, changed).value_or(0) * evidence.kernel.count; };
  Roofline arithmetic = roofline;
  arithmetic.bytesPerSecond = INFINITY;
  Roofline memory = roofline;
  for (auto& [precision, peak] : memory.flopsPerSecond) peak = INFINITY;
  evidence.arithmeticMs = msWith(arithmetic);
  evidence.memoryMs = msWith(memory);
}

bool hasWideWeights(const Kernel& kernel) {
  if (kernel.family != Family::Contraction || blockWeightsOf(kernel)) return false;
  const Term& right = factorOf(kernel, Role::Inner, 1);
  return kernel.arguments[right.argument].constant && isFloat(right.type);
}

/// Null if the NPU's file is gone, or this build lacks the target.
std::unique_ptr<Target> targetOf(const Machine& machine) {
  try {
    return makeTarget(machine.target);
  } catch (const InputError&) {
    return nullptr;
  }
}

class EvidenceReader {
public:
  EvidenceReader(const Project& project, const ProfileRecord& profile)
      : project_(project), profile_(profile), steps_(project.steps(profile.model)), target_(targetOf(profile.machine)) {
    for (const RunRecord& run : project.runs()) {
      if (run.model == profile.model && run.machine.device == profile.machine.device)
        results_.push_back(project.results(run.id));
    }
  }

  std::vector<KernelEvidence> read() {
    const std::optional<References> references = profile_.run ? project_.references(*profile_.run) : std::nullopt;
    const std::optional<Roofline>& roofline = references ? references->roofline : profile_.roofline;
    std::vector<Schedule> schedules = profile_.kernelSchedules;
    bool disturbed = profile_.disturbed;
    if (profile_.run) disturbed = project_.run(*profile_.run).confirmation.value_or(Confirmation()).disturbed;
    if (schedules.empty() && profile_.run) {
      for (const KernelResult& result : project_.results(*profile_.run)) schedules.push_back(result.schedule);
    }
    for (KernelRecord& record : project_.kernels(profile_.model)) {
      const size_t index = all_.size();
      KernelEvidence& evidence = all_.emplace_back(
          KernelEvidence{.kernel = std::move(record), .ms = profile_.kernelsMs.at(index), .disturbed = disturbed});
      const std::optional<Kernel> kernel = kernelOfText(evidence.kernel.text);
      if (!kernel) continue;
      if (roofline) addRoofline(evidence, *kernel, *roofline);
      evidence.canLowerPrecision = hasWideWeights(*kernel);
      if (index < schedules.size() && evidence.ms >= kLeastShareForLoops * profile_.latencyMs)
        addSchedule(index, *kernel, schedules[index]);
    }
    addLayers();
    profile_.trace.simulation ? addStalls(*profile_.trace.simulation) : addIdleThreads();
    addRemarks();
    return std::move(all_);
  }

private:
  void addSchedule(size_t index, const Kernel& kernel, const Schedule& schedule) try {
    if (!target_) return;
    KernelEvidence& evidence = all_[index];
    const Device& device = profile_.machine.device;
    const Space space = target_->space(kernel, device);
    const std::optional<Schedule> adopted = space.adopt(schedule);
    if (!adopted) return;
    evidence.loopNest = target_->loopNest(kernel, *adopted, device);
    evidence.searched = std::ranges::any_of(results_, [&](const std::vector<KernelResult>& results) {
      return results.at(index).trials >= kThoroughTrials && results[index].schedule == adopted;
    });
    const std::optional<BestSchedule> pin = project_.pinnedSchedule(evidence.kernel.text, device);
    if (!pin || space.adopt(pin->schedule) != adopted) return;
    evidence.pinnedCallMs = pin->ms;
    for (const std::vector<KernelResult>& results : results_) {
      const KernelResult& result = results.at(index);
      for (const auto& [other, ms] : {std::pair(result.schedule, result.bestMs), {result.defaults, result.defaultMs}}) {
        if (ms && other != pin->schedule) evidence.otherCallMs = std::min(evidence.otherCallMs.value_or(INFINITY), *ms);
      }
    }
  } catch (const std::out_of_range&) {
    all_[index].loopNest.reset();  // The stored device lacks a limit, such as a cache's size.
  }

  void addLayers() {
    constexpr size_t kMostNamed = 2;
    std::vector<std::vector<std::string>> names(all_.size());
    for (const StepRecord& step : steps_) {
      std::string name = fmt::to_string(fmt::join(layerPathOf(step.origin, true), "."));
      if (std::ranges::count(names[step.kernel], name) == 0) names[step.kernel].push_back(std::move(name));
    }
    for (size_t index = 0; index < all_.size(); ++index) {
      if (names[index].size() > kMostNamed) names[index] = {names[index].front(), "…"};
      all_[index].layers = fmt::to_string(fmt::join(names[index], ", "));
    }
  }

  void addStalls(const Simulation& simulation) {
    for (size_t index = 0; index < all_.size(); ++index) {
      const Activity& activity = simulation.kernels.at(index);
      const double all = std::max(static_cast<double>(activity.cycles), 1.0);
      for (const auto& [cause, cycles] : activity.stalls) all_[index].stallShares[cause] = cycles / all;
      for (const auto& [unit, cycles] : activity.busy) all_[index].busyShares[unit] = cycles / all;
    }
  }

  /// A thread is idle for as much as it works less than the busiest in a step.
  void addIdleThreads() {
    const int threads = profile_.machine.device.threads;
    if (threads < 2) return;
    std::vector<int64_t> longest(steps_.size());
    std::vector<int64_t> busy(all_.size());
    for (const TraceEvent& event : profile_.trace.events) {
      longest.at(event.step) = std::max(longest.at(event.step), event.endNs - event.startNs);
      busy[steps_[event.step].kernel] += event.endNs - event.startNs;
    }
    std::vector<int64_t> offered(all_.size());
    for (size_t step = 0; step < steps_.size(); ++step) offered[steps_[step].kernel] += threads * longest[step];
    for (size_t index = 0; index < all_.size(); ++index) {
      all_[index].threads = threads;
      if (offered[index] > 0)
        all_[index].idleShare = 1 - static_cast<double>(busy[index]) / static_cast<double>(offered[index]);
    }
  }

  /// Each layer of a model has its own remark, and those that say the same of one kernel count as one.
  void addRemarks() {
    const Structure structure = project_.structure(profile_.model).value_or(Structure());
    std::map<std::string, int> stepOf;
    for (const Box& box : structure.imported) {
      if (box.step) stepOf.emplace(fmt::format("{} \"{}\"", box.op, box.name), *box.step);
    }
    for (int step = 0; const StepRecord& each : steps_) stepOf[each.origin] = step++;
    for (const Remark& remark : structure.remarks) {
      if (!stepOf.contains(remark.origin)) continue;
      KernelEvidence& evidence = all_[steps_.at(stepOf[remark.origin]).kernel];
      const auto says = [&](const auto& known) { return known.first.text == remark.text; };
      auto known = std::ranges::find_if(evidence.unfused, says);
      if (known == evidence.unfused.end()) known = evidence.unfused.emplace(known, remark, 0);
      known->second = std::min(known->second + evidence.ms / evidence.kernel.count, evidence.ms);
    }
  }

  const Project& project_;
  const ProfileRecord& profile_;
  std::vector<StepRecord> steps_;
  std::unique_ptr<Target> target_;
  std::vector<std::vector<KernelResult>> results_;  ///< Of each run of this model on this device.
  std::vector<KernelEvidence> all_;
};

}  // namespace

std::vector<KernelEvidence> evidenceOf(const Project& project, const ProfileRecord& profile) {
  return EvidenceReader(project, profile).read();
}

}  // namespace temper::jobs
