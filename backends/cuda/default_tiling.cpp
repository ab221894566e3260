#include "backends/cuda/default_tiling.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "backends/cuda/architecture.h"

namespace temper::cuda {
namespace {

constexpr double kSharedBytesPerCycle = 128;
constexpr double kCacheBytesPerCycle = 40;  ///< From the second cache, while every multiprocessor reads it.
constexpr double kLoadCycles = 1000;
constexpr double kBarrierCycles = 60;
constexpr double kClusterCycles = 600;
constexpr double kJoinInMemoryCycles = 3000;
constexpr int64_t kCrowdingRegisters = 48;
/// The share of loading and multiplying that fails to overlap.
constexpr double kExposed = 0.25;

class Estimate {
public:
  Estimate(const Kernel& kernel, const Mapping& mapping, const Device& device)
      : mapping_(mapping),
        arithmetic_(arithmeticFor(kernel, Role::Inner)),
        perCycle_(static_cast<double>(arithmetic_.perCycle) *
                  rateShareOf(device.isa, roundsActivations(kernel) ? DType::F32 : arithmetic_.right)),
        turns_(std::ceil(static_cast<double>(extentOf(kernel, Role::Inner)) / depth_ / splits_)) {
    const Launch& launch = mapping.launch;
    // A cluster lies within one group of multiprocessors, so large ones leave some idle.
    const int64_t usable = ceilDiv(device.limits.at(kMultiprocessors) * (launch.cluster > 2 ? 10 : 11), 11);
    const int64_t blocks = ceilDiv(launch.blocks, usable);
    const int64_t room = std::min(device.limits.at(kSharedBytes) / launch.sharedBytes,
                                  kRegistersOfBlock / launch.threads / mapping.registers);
    blocks_ = static_cast<double>(blocks);
    resident_ = static_cast<double>(std::min(blocks, room));
  }

  double cycles() const {
    const double moving = depth_ * bytesOfStep(rows_, columns_) / kCacheBytesPerCycle;
    const double multiplying = depth_ * cyclesOfStep();
    const double busy = std::max(moving, multiplying) + kExposed * std::min(moving, multiplying);
    const double turn =
        std::max(busy + kBarrierCycles / resident_, kLoadCycles / (constant("kStages") - 1) / resident_);
    return blocks_ * (turns_ * turn + (kLoadCycles + moving + ending()) / resident_);
  }

private:
  double constant(std::string_view name) const { return static_cast<double>(mapping_.constant(name)); }

  /// Of the operands of such a tile, for one element of the reduction axis.
  double bytesOfStep(double rows, double columns) const {
    return rows * static_cast<double>(byteSize(arithmetic_.left)) +
           columns * static_cast<double>(byteSize(arithmetic_.right));
  }

  double cyclesOfStep() const {
    const double products = rows_ * columns_ / perCycle_;
    const double warps = constant("kThreads") / kWarp;
    const double bytes = warps / slices_ * bytesOfStep(constant("kWarpRows"), constant("kWarpColumns")) *
                         (arithmetic_.tensorCores ? 1 : 1.5);
    // Each of four schedulers needs a warp, and a second one to hide its waits.
    const double filled = std::min({1.0, warps * resident_ / 4, 0.6 + 0.05 * warps * resident_});
    return std::max(products, bytes / kSharedBytesPerCycle) / filled;
  }

  double ending() const {
    const double accumulators = rows_ * columns_;
    const double own = accumulators * (slices_ + 1 / splits_) / 16;
    if (splits_ == 1) return own;
    return own + (mapping_.launch.cluster > 1 ? kClusterCycles + accumulators / 8
                                              : kJoinInMemoryCycles + accumulators * splits_ / 8);
  }

  const Mapping& mapping_;
  Arithmetic arithmetic_;
  double perCycle_;
  double rows_ = constant("kBlockRows");
  double columns_ = constant("kBlockColumns");
  double depth_ = constant("kBlockDepth");
  double splits_ = constant("kSplits");
  double slices_ = constant("kSlices");
  double turns_;
  double blocks_ = 0;    ///< Of the busiest multiprocessor,
  double resident_ = 0;  ///< and how many of them it holds at once.
};

double wgmmaCycles(const Kernel& kernel, const Mapping& mapping) {
  const auto constant = [&](const char* name) { return static_cast<double>(mapping.constant(name)); };
  const Arithmetic arithmetic = arithmeticFor(kernel, Role::Inner);
  const double rows = constant("kBlockRows");
  const double columns = constant("kBlockColumns");
  const auto left = static_cast<double>(byteSize(arithmetic.left));
  const auto right = static_cast<double>(byteSize(arithmetic.right));
  // wgmma has twice the rate of mma.sync, and reads all the columns for each 64 rows. While a lone warpgroup splits
  // FP16's activations, the tensor cores wait.
  const bool waits = arithmetic.right == DType::F16 && rows / constant("kWarpRows") == kWarpgroupWarps;
  const double transfer = (rows * left + columns * right) / kCacheBytesPerCycle;
  // A stage is refilled while the others are multiplied.
  const double refill = (kLoadCycles / constant("kBlockDepth") + transfer) / (constant("kStages") - 1);
  const double step = std::max({rows * columns / static_cast<double>(arithmetic.perCycle) / (waits ? 1 : 2),
                                (rows * left + rows / 64 * columns * right) / kSharedBytesPerCycle, transfer, refill});
  const double loop = step * static_cast<double>(extentOf(kernel, Role::Inner));
  const double epilogue = constant("kWarpRows") * columns;
  const int64_t tiles = extentOf(kernel, Role::Batch) *
                        ceilDiv(extentOf(kernel, Role::Row), mapping.constant("kBlockRows")) *
                        ceilDiv(extentOf(kernel, Role::Column), mapping.constant("kBlockColumns"));
  const auto each = static_cast<double>(ceilDiv(tiles, mapping.launch.blocks));
  return constant("kTeams") > 1 ? each * std::max(loop, (loop + epilogue) / 2) + epilogue : each * (loop + epilogue);
}

}  // namespace

double cyclesOf(const Kernel& kernel, const Mapping& mapping, const Device& device) {
  if (mapping.path == Path::WgmmaMatMul) return wgmmaCycles(kernel, mapping);
  // An operand that is not packed may pass through registers, and FP16's activations are split in them.
  const bool crowded = !packingOf(kernel) || arithmeticFor(kernel, Role::Inner).right == DType::F16;
  const bool spills = crowded && mapping.registers + kCrowdingRegisters > registersOfThread(mapping);
  return (spills ? 2 : 1) * Estimate(kernel, mapping, device).cycles();
}

/// A beam search, one knob after another.
Schedule firstTiling(const Kernel& kernel, const Space& space, const Device& device, const Schedule& start,
                     const std::set<std::string>& varied) {
  constexpr size_t kBeam = 200;
  std::vector<std::pair<double, Schedule>> beam{{0, start}};
  for (const Knob& knob : space.knobs) {
    if (!varied.contains(knob.name)) continue;
    std::vector<std::pair<double, Schedule>> next;
    for (auto& [earlier, schedule] : beam) {
      for (const KnobValue& value : knob.values) {
        schedule[knob.name] = value;
        const Mapping mapping = mappingOf(kernel, schedule, device);
        next.emplace_back(
            whyIllegal(mapping, device) ? std::numeric_limits<double>::infinity() : cyclesOf(kernel, mapping, device),
            schedule);
      }
    }
    std::ranges::sort(next);
    next.resize(std::min(next.size(), kBeam));
    beam = std::move(next);
  }
  return beam.front().second;
}

}  // namespace temper::cuda
