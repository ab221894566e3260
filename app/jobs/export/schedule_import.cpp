#include <algorithm>
#include <ranges>

#include "app/jobs/export/schedule_file.h"
#include "backends/targets.h"
#include "core/kernel/text.h"

namespace temper::jobs {
namespace {

/// Finds the Space of a stored kernel, from nothing but its text and its device.
class SpaceFinder {
public:
  explicit SpaceFinder(const Project& project) : names_(architectureTargets()) {
    for (const TargetInfo& target : listTargets()) {
      if (target.described || target.cores > 0) names_.push_back(target.name);
    }
    // A user's own NPU is known only by its digest, so the project's runs must say where its description lies.
    for (const RunRecord& run : project.runs()) {
      if (isNpu(run.machine.target) && std::ranges::count(names_, run.machine.target) == 0)
        names_.push_back(run.machine.target);
    }
  }

  /// Nothing if no target here generates code for the device.
  std::optional<bool> isLegal(const StoredSchedule& kept) {
    const auto [known, fresh] = targets_.try_emplace(kept.device.isa);
    if (fresh) known->second = targetFor(kept.device.isa);
    const std::shared_ptr<const Target> target = known->second;
    if (!target) return std::nullopt;
    const std::optional<Kernel> kernel = kernelOfText(kept.kernelText);
    try {
      Device device = target->describedDevice(kept.device.threads);
      for (const auto& [name, value] : kept.device.limits) {
        if (value > 0) device.limits[name] = value;
      }
      return kernel && target->space(*kernel, device).adopt(kept.best.schedule);
    } catch (const std::exception&) {
      return false;  // No pass makes such a kernel, or there is no such device.
    }
  }

private:
  std::shared_ptr<const Target> targetFor(const std::string& isa) const {
    for (const TargetName& name : names_) {
      try {
        if (std::shared_ptr<const Target> target = makeTarget(name); target->describedDevice(0).isa == isa)
          return target;
      } catch (const InputError&) {
        continue;  // Its description has gone.
      }
    }
    return nullptr;
  }

  std::vector<TargetName> names_;
  std::map<std::string, std::shared_ptr<const Target>> targets_;
};

}  // namespace

ImportCounts importSchedules(Project& project, std::vector<StoredSchedule> schedules, bool replace) {
  SpaceFinder finder(project);
  const auto isIllegal = [&](const StoredSchedule& kept) {
    if (const std::optional<bool> legal = finder.isLegal(kept)) return !*legal;
    const std::optional<BestSchedule> own = project.chosenSchedule(kept.kernelText, kept.device);
    return own && !std::ranges::equal(std::views::keys(own->schedule), std::views::keys(kept.best.schedule));
  };
  const auto illegal = static_cast<int64_t>(std::erase_if(schedules, isIllegal));
  ImportCounts counts = project.importSchedules(schedules, replace);
  counts.illegal = illegal;
  return counts;
}

}  // namespace temper::jobs
