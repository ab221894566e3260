#include "app/jobs/tuning/hints.h"

#include "core/kernel/similarity.h"
#include "core/kernel/text.h"

namespace temper::jobs {
namespace {

constexpr size_t kMostForeign = 2;
/// These are in the units of distanceBetween.
constexpr double kFarthest = 8;
constexpr double kOtherThreads = 0.5;
constexpr double kOtherHardware = 1;
constexpr double kOtherInstructions = 3;

double distanceBetween(const Device& first, const Device& second) {
  return (first.threads != second.threads ? kOtherThreads : 0) + (first.name != second.name ? kOtherHardware : 0) +
         (first.isa != second.isa ? kOtherInstructions : 0);
}

std::string originOf(const KnownSchedule& known) {
  const Device& device = known.device;
  return fmt::format("{} on {} ({}{})", known.kernelName, device.name, device.isa,
                     device.threads > 0 ? fmt::format(", threads={}", device.threads) : "");
}

}  // namespace

std::vector<Hint> hintsFor(const Project& project, const Kernel& kernel, const Space& space, const Device& device) {
  const std::string text = canonicalText(kernel);
  std::vector<Hint> hints;
  for (const std::optional<BestSchedule>& known :
       {project.bestSchedule(text, device), project.pinnedSchedule(text, device)}) {
    if (const std::optional<Schedule> own = known ? space.adopt(known->schedule) : std::nullopt)
      hints.push_back({*own});
  }

  std::multimap<double, KnownSchedule> nearest;
  for (KnownSchedule& known : project.bestSchedules(kernel.family)) {
    const double distance =
        temper::distanceBetween(text, known.kernelText).value_or(INFINITY) + distanceBetween(device, known.device);
    if (distance > 0 && distance <= kFarthest) nearest.emplace(distance, std::move(known));
  }
  const size_t most = hints.size() + kMostForeign;
  for (const auto& [distance, known] : nearest) {
    const std::optional<Schedule> schedule = space.nearest(known.schedule);
    if (schedule && std::ranges::count(hints, *schedule, &Hint::schedule) == 0)
      hints.push_back({*schedule, originOf(known)});
    if (hints.size() == most) break;
  }
  return hints;
}

}  // namespace temper::jobs
