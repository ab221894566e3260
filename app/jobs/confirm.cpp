#include "app/jobs/confirm.h"

#include <cmath>
#include <future>

#include "app/jobs/passes.h"
#include "backends/worker/remote_plan.h"
#include "core/graph/interpreter.h"
#include "core/support/stopwatch.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

using worker::RemotePlan;

constexpr int kDefaultSlot = 0;
constexpr int kTunedSlot = 1;
/// A kernel that loses by less than this in the model won by more in its own, longer measurement.
constexpr double kSlowerInModel = 1.01;

bool agrees(const Tensor& actual, const Tensor& expected, double tolerance) {
  if (actual.type() != expected.type()) return false;
  if (!isFloat(expected.dtype())) return actual.integers() == expected.integers();
  return deviationOf(actual, expected).largestError.value_or(INFINITY) <= tolerance;
}

constexpr size_t kFewest = 3;
constexpr size_t kWanted = 11;
constexpr size_t kMost = 101;
constexpr double kLeastSeconds = 0.2;
constexpr double kLongSeconds = 5;

class Confirmer {
public:
  Confirmer(worker::Worker& worker, const Model& model, std::span<KernelResult> results, std::vector<Tensor> inputs,
            const std::function<void()>& tick)
      : worker_(worker), model_(model), results_(results), tick_(tick), inputs_(std::move(inputs)) {}

  Confirmed againstReference(const std::stop_token& stop) {
    expected_ = interpret(model_.reference(), inputs_, stop);
    RemotePlan tuned = load(kTunedSlot, &KernelResult::schedule);
    return alone(tuned);
  }

  Confirmed againstDefaults(worker::Worker* helper) {
    if (helper && !std::ranges::all_of(results_, isDefault)) askForTunedOutputs(*helper);
    std::vector<RemotePlan> plans = loadBoth();
    std::optional<RemotePlan> defaults(plans.front());
    warmUp(*defaults);
    expected_ = defaults->outputs();
    try {
      if (std::optional<Confirmed> confirmed = challenge(*defaults, plans.back())) return *confirmed;
    } catch (const worker::Fault& fault) {
      revertAll(fmt::format("in the whole model, {}", fault.what()));
      defaults.emplace(load(kDefaultSlot, &KernelResult::defaults));
    }
    Confirmed confirmed = alone(*defaults);
    confirmed.confirmation.defaultMs = confirmed.confirmation.tunedMs;
    return confirmed;
  }

  Confirmed byTimingAlone() {
    const auto timeOf = [this](Schedule KernelResult::* choice) {
      RemotePlan plan(worker_, kTunedSlot, model_.plan, schedulesBy(choice));
      Passes passes(model_.plan);
      passes.add(plan.run());
      return passes.summary(plan.bytes());
    };
    const ProfileRecord tuned = timeOf(&KernelResult::schedule);
    return {{.defaultMs = timeOf(&KernelResult::defaults).latencyMs, .tunedMs = tuned.latencyMs}, tuned};
  }

private:
  bool enough(const Passes& passes, double seconds) const {
    const size_t count = passes.samplesMs().size();
    return count == (worker_.device().simulated() ? 1 : kMost) || (count >= kWanted && seconds > kLeastSeconds) ||
           (count >= kFewest && seconds > kLongSeconds);
  }

  std::vector<Schedule> schedulesBy(Schedule KernelResult::* choice) const {
    std::vector<Schedule> schedules(results_.size());
    std::ranges::transform(results_, schedules.begin(), choice);
    return schedules;
  }

  void warmUp(RemotePlan& plan) {
    plan.run();
    tick_();
  }

  RemotePlan load(int slot, Schedule KernelResult::* choice) {
    RemotePlan plan(worker_, slot, model_, schedulesBy(choice), inputs_);
    warmUp(plan);
    return plan;
  }

  /// The defaults, and then the chosen schedules if they are others.
  std::vector<RemotePlan> loadBoth() {
    std::vector schedules{schedulesBy(&KernelResult::defaults), schedulesBy(&KernelResult::schedule)};
    try {
      if (schedules[kTunedSlot] != schedules[kDefaultSlot])
        return RemotePlan::loadEach(worker_, model_, schedules, inputs_);
    } catch (const worker::Fault& fault) {
      revertAll(fmt::format("in the whole model, {}", fault.what()));
    }
    return {RemotePlan(worker_, kDefaultSlot, model_, schedules[kDefaultSlot], inputs_)};
  }

  void askForTunedOutputs(worker::Worker& helper) {
    helped_ = std::async(std::launch::async, [this, &helper, schedules = schedulesBy(&KernelResult::schedule)] {
      return RemotePlan(helper, kTunedSlot, model_, schedules, inputs_).outputs();
    });
  }

  /// The helper's serve only the first round. If it has failed, `tuned` shows whose fault that is.
  std::vector<Tensor> outputsOf(RemotePlan& tuned) {
    try {
      if (helped_.valid()) return helped_.get();
    } catch (const RunError&) {
      return tuned.outputs();
    }
    return tuned.outputs();
  }

  bool verify(std::span<const Tensor> outputs) const {
    return std::ranges::equal(outputs, expected_, [this](const Tensor& actual, const Tensor& expected) {
      return agrees(actual, expected, toleranceFor(model_, expected));
    });
  }

  Confirmed alone(RemotePlan& plan) {
    Passes passes(model_.plan);
    for (const Stopwatch clock; !enough(passes, clock.seconds()); tick_()) passes.add(plan.run());
    ProfileRecord profile = passes.summary(plan.bytes());
    std::vector<Tensor> outputs = plan.outputs();
    return {{.tunedMs = profile.latencyMs, .verified = verify(outputs)}, std::move(profile), std::move(outputs)};
  }

  /// Nothing if the defaults stay.
  std::optional<Confirmed> challenge(RemotePlan& defaults, const RemotePlan& chosen) {
    // The second round judges what the first has left as a whole: dropping losers each time would only chase noise.
    for (bool first = true; !std::ranges::all_of(results_, isDefault); first = false) {
      RemotePlan tuned =
          first ? chosen : RemotePlan(worker_, kTunedSlot, model_, schedulesBy(&KernelResult::schedule), inputs_);
      warmUp(tuned);
      Passes before(model_.plan);
      Passes after(model_.plan);
      for (const Stopwatch clock; !enough(after, clock.seconds()); tick_()) {
        before.add(defaults.run());
        after.add(tuned.run());
      }
      const std::vector<Tensor> outputs = outputsOf(tuned);
      if (!verify(outputs)) {
        revertAll("the tuned model's outputs differed from the default's");
      } else if (!first || !revertSlower(before, after)) {
        const double ratio = medianRatio(after.samplesMs(), before.samplesMs());
        const double defaultMs = median(before.samplesMs());
        if (ratio < 1) {
          return Confirmed{{.defaultMs = defaultMs, .tunedMs = defaultMs * ratio, .verified = true},
                           after.summary(tuned.bytes()),
                           outputs};
        }
        revertAll("the tuned model was no faster");
      }
    }
    return std::nullopt;
  }

  static bool isDefault(const KernelResult& result) { return result.schedule == result.defaults; }

  static void revert(KernelResult& result, const std::string& why) {
    if (isDefault(result)) return;
    result.schedule = result.defaults;
    result.bestMs = result.defaultMs;
    result.note = "keeps its default: " + why;
  }

  void revertAll(const std::string& why) {
    for (KernelResult& result : results_) revert(result, why);
  }

  /// Says whether there were any.
  bool revertSlower(const Passes& before, const Passes& after) {
    bool any = false;
    for (size_t kernel = 0; kernel < results_.size(); ++kernel) {
      const double ratio = medianRatio(after.kernelMs(kernel), before.kernelMs(kernel));
      if (isDefault(results_[kernel]) || ratio <= kSlowerInModel) continue;
      revert(results_[kernel], fmt::format("its finalist was {:.0f}% slower in the whole model", (ratio - 1) * 100));
      any = true;
    }
    return any;
  }

  worker::Worker& worker_;
  const Model& model_;
  std::span<KernelResult> results_;
  const std::function<void()>& tick_;
  std::vector<Tensor> inputs_;
  std::vector<Tensor> expected_;
  std::future<std::vector<Tensor>> helped_;
};

}  // namespace

double toleranceFor(const Model& model, const Tensor& output) {
  if (!isFloat(output.dtype())) return 0;
  double scale = 0;
  for (const double value : output.reals()) scale = std::isfinite(value) ? std::max(scale, std::abs(value)) : scale;
  // Schedules differ in the order of their sums, and in a narrow type that can move a rounding by one step, which later
  // layers carry on.
  return scale * (model.precision == "fp32" ? 1e-4 : 3e-2);
}

double roundSeconds(double modelMs) {
  const double pairSeconds = 2e-3 * modelMs;
  const double wanted = std::clamp(kWanted * pairSeconds, kLeastSeconds, kLongSeconds);
  return pairSeconds + std::max(kFewest * pairSeconds, wanted);
}

Confirmed timeWithoutNumbers(worker::Worker& worker, const Model& model, std::span<KernelResult> results) {
  return Confirmer(worker, model, results, {}, [] {}).byTimingAlone();
}

Confirmed confirm(worker::Worker& worker, worker::Worker* helper, const Model& model, std::span<KernelResult> results,
                  const std::stop_token& stop, const std::function<void()>& tick) {
  // Two models need the memory that the kernels' references hold.
  worker.retire();
  Confirmer confirmer(worker, model, results, sampleInputs(model, kSampleSeed), tick);
  const bool defaultsWork = std::ranges::all_of(
      results, [](const KernelResult& result) { return result.defaultMs || result.kernel.family == Family::Fallback; });
  try {
    return defaultsWork ? confirmer.againstDefaults(helper) : confirmer.againstReference(stop);
  } catch (const worker::Fault& fault) {
    throw RunError("{}: the whole model does not run: {}", model.name, fault.what());
  }
}

}  // namespace temper::jobs
