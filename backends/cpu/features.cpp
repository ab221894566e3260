#include "backends/cpu/features.h"

#include <cmath>

#include "backends/cpu/arithmetic.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/knobs.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {
namespace {

/// A `log` is to the base 2, and a `use` is the share that is not wasted on padding or waiting.
enum Feature : uint8_t {
  LogFlops,
  LogLanes,
  LogTasks,
  ThreadUse,
  LogTurn,       ///< Multiply-adds, or vectors, in one turn of the innermost loop.
  Accumulators,  ///< That a tile holds in registers.
  AccumulatorsPerLoad,
  RowUse,
  ColumnUse,
  LogKeptInL1,  ///< What the inner loop over tiles reads again and again, over the cache's size.
  LogTaskInL2,
  LogLeftReads,  ///< How often each element of an operand comes from beyond the task.
  LogRightReads,
  DepthBlocks,
  FeatureCount,
};

double ratio(int64_t part, int64_t whole) { return static_cast<double>(part) / static_cast<double>(whole); }
double useOf(int64_t extent, int64_t unit) { return ratio(extent, roundUp(extent, unit)); }

class Describer {
public:
  Describer(const Kernel& kernel, const Device& device) : kernel_(kernel), device_(device) {}

  std::vector<float> describe(const Schedule& schedule) {
    set(LogFlops, std::log2(1 + flopsOf(kernel_)));
    set(LogLanes, std::log2(std::get<int64_t>(schedule.at("vector"))));
    switch (kernel_.family) {
      case Family::Contraction: contraction(schedule); break;
      case Family::Attention: attention(AttentionKnobs(schedule)); break;
      default: stream(StreamKnobs(schedule)); break;
    }
    return std::move(features_);
  }

private:
  void set(Feature feature, double value) { features_[feature] = static_cast<float>(value); }
  int64_t extent(Role role) const { return extentOf(kernel_, role); }

  void tasks(int64_t count) {
    set(LogTasks, std::log2(count));
    set(ThreadUse, useOf(count, device_.threads));
  }

  void tile(const TileKnobs& knobs, int64_t vectors, int64_t columns) {
    const int64_t accumulators = knobs.tileRows * vectors;
    set(LogTurn, std::log2(accumulators * knobs.unroll));
    set(Accumulators, static_cast<double>(accumulators));
    set(AccumulatorsPerLoad, ratio(accumulators, knobs.tileRows + vectors));
    set(RowUse, useOf(extent(Role::Row), knobs.tileRows));
    set(ColumnUse, useOf(columns, vectors * knobs.width));
  }

  void caches(int64_t keptBytes, int64_t taskBytes) {
    set(LogKeptInL1, std::log2(ratio(keptBytes, device_.limits.at(kL1Bytes))));
    set(LogTaskInL2, std::log2(ratio(taskBytes, device_.limits.at(kL2Bytes))));
  }

  void blockMatMul(const BlockKnobs& knobs) {
    const Blocks rows = knobs.rowBlocksOf(kernel_);
    const int64_t accumulators = knobs.tileRows * knobs.tileVectors;
    const TensorType panel{blockWeightsOf(kernel_).value(), {knobs.tileColumns(), extent(Role::Inner)}};
    tasks(extent(Role::Batch) * rows.count * knobs.columnBlocksOf(kernel_).count);
    set(Accumulators, static_cast<double>(accumulators));
    set(AccumulatorsPerLoad, ratio(accumulators, knobs.tileRows + knobs.tileVectors));
    set(RowUse, useOf(rows.extent, knobs.tileRows));
    set(ColumnUse, useOf(extent(Role::Column), knobs.tileColumns()));
    caches(panel.bytes(), rows.size * packedRowBytes(kernel_, device_) + panel.bytes());
    set(LogRightReads, std::log2(rows.count));
  }

  void contraction(const Schedule& schedule) {
    if (blockWeightsOf(kernel_)) return blockMatMul(BlockKnobs(schedule));
    const ContractionKnobs knobs(schedule);
    const Arithmetic arithmetic = arithmeticFor(kernel_, device_);
    const int64_t panel = knobs.panelColumns();
    const auto [rows, columns, depth] = knobs.blocksOf(kernel_, arithmetic.group);
    const int64_t rowBytes = depth.size * byteSize(arithmetic.left);
    const int64_t columnBytes = depth.size * byteSize(arithmetic.right);
    tasks(extent(Role::Batch) * rows.count * columns.count);
    tile(knobs, knobs.tileVectors, columns.extent);
    caches(knobs.rowsStay ? knobs.tileRows * rowBytes : panel * columnBytes,
           rows.size * rowBytes + columns.size * columnBytes);
    set(LogLeftReads, std::log2(columns.count));
    set(LogRightReads, std::log2(rows.count));
    set(DepthBlocks, static_cast<double>(depth.count));
  }

  void attention(const AttentionKnobs& knobs) {
    const int64_t keys = extent(Role::Inner);
    const int64_t bytes = byteSize(DType::F32);
    const Blocks rows = Blocks::of(extent(Role::Row), knobs.blockRows, knobs.tileRows);
    tasks(extent(Role::Batch) * rows.count);
    tile(knobs, knobs.keyVectors, keys);
    caches(rows.size * keys * bytes, (rows.size + extent(Role::HeadDim) + extent(Role::Column)) * keys * bytes);
    set(LogRightReads, std::log2(rows.count));
  }

  void stream(const StreamKnobs& knobs) {
    tasks(ceilDiv(countOf(extentsOf(kernel_)), knobs.block));
    set(LogTurn, std::log2(knobs.unroll));
    set(ColumnUse, useOf(kernel_.axes.back().extent, knobs.unroll * knobs.width));
  }

  const Kernel& kernel_;
  const Device& device_;
  std::vector<float> features_ = std::vector<float>(FeatureCount, NAN);
};

}  // namespace

std::vector<float> featuresOf(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  return Describer(kernel, device).describe(schedule);
}

}  // namespace temper::cpu
