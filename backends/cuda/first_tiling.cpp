#include "backends/cuda/first_tiling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "backends/cuda/architecture.h"
#include "backends/cuda/mapping.h"

namespace temper::cuda {
namespace {

// Orders of magnitude for one multiprocessor, from which a search starts. They are not fitted to any measurement.
constexpr double kCacheBytesPerCycle = 32;
constexpr double kSharedBytesPerCycle = 128;
constexpr double kCyclesToJoin = 3000;
/// A multiprocessor has four schedulers, and each needs two warps to hide their waits.
constexpr double kWarpsToFill = 8;

double cyclesOf(const Kernel& kernel, const Schedule& schedule, const Launch& launch, const Device& device) {
  const auto knob = [&](const char* name) { return static_cast<double>(std::get<int64_t>(schedule.at(name))); };
  const Arithmetic arithmetic = arithmeticFor(kernel, Role::Inner);
  const auto bytesOfStep = [&](const char* rows, const char* columns) {
    return knob(rows) * static_cast<double>(byteSize(arithmetic.left)) +
           knob(columns) * static_cast<double>(byteSize(arithmetic.right));
  };
  const double sums = knob("block_m") * knob("block_n");
  const auto warps = static_cast<double>(launch.threads / kWarp);
  const int64_t blocks = ceilDiv(launch.blocks, device.limits.at(kMultiprocessors));
  const auto resident = static_cast<double>(std::min(blocks, device.limits.at(kSharedBytes) / launch.sharedBytes));
  const double filled = std::min(1.0, 0.25 + 0.75 * warps * resident / kWarpsToFill);
  // Without ldmatrix, the lanes of a warp read each element several times.
  const double sharedBytes = warps * bytesOfStep("warp_m", "warp_n") * (arithmetic.tensorCores ? 1 : 3);
  const double step =
      std::max(sums / static_cast<double>(arithmetic.perCycle), sharedBytes / kSharedBytesPerCycle) / filled +
      bytesOfStep("block_m", "block_n") / kCacheBytesPerCycle / 2;
  const double depth = knob("block_k") * std::ceil(static_cast<double>(extentOf(kernel, Role::Inner)) /
                                                   knob("block_k") / knob("split_k"));
  const double joining =
      knob("split_k") > 1 ? kCyclesToJoin + 4 * sums * (knob("split_k") + 1) / kCacheBytesPerCycle : 0;
  return static_cast<double>(blocks) * depth * step + joining;
}

}  // namespace

Schedule firstTiling(const Kernel& kernel, const Space& space, const Device& device) {
  std::vector<Schedule> candidates{space.defaults};
  for (const char* name : {"block_m", "block_n", "warp_m", "warp_n", "split_k"}) {
    std::vector<Schedule> varied;
    for (const KnobValue& value : std::ranges::find(space.knobs, name, &Knob::name)->values) {
      for (const Schedule& schedule : candidates) varied.emplace_back(schedule)[name] = value;
    }
    candidates = std::move(varied);
  }
  double fewest = std::numeric_limits<double>::infinity();
  Schedule best;
  for (const Schedule& schedule : candidates) {
    const Mapping mapping = mappingOf(kernel, schedule);
    if (whyIllegal(mapping, device)) continue;
    const double cycles = cyclesOf(kernel, schedule, mapping.launch, device);
    if (cycles < fewest) std::tie(fewest, best) = std::pair(cycles, schedule);
  }
  return best;
}

}  // namespace temper::cuda
