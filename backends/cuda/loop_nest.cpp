#include "backends/cuda/loop_nest.h"

#include <algorithm>

#include "backends/cuda/architecture.h"
#include "backends/cuda/mapping.h"
#include "core/graph/blocks.h"

namespace temper::cuda {
namespace {

using enum Role;
using enum ParallelUnit;

/// Warps are numbered along their loops, the last fastest, whatever the extents leave of them.
struct WarpLoop {
  TileLoop loop;
  int64_t warps = 1;
};

class LoopNestBuilder {
public:
  LoopNestBuilder(const Kernel& kernel, const Mapping& mapping)
      : kernel_(kernel),
        mapping_(mapping),
        loopNest_{.family = kernel.family, .extents = sizesOf(kernel), .owners = Warps} {}

  LoopNest build() {
    loopNest_.ownerCount = static_cast<int>(mapping_.launch.threads / kWarp);
    switch (mapping_.path) {
      case Path::TiledMatMul: tiledMatMul(); break;
      case Path::Gemv: gemv(); break;
      case Path::FlashAttention: flashAttention(); break;
      case Path::DecodeAttention: decodeAttention(); break;
      case Path::RowReduce: rowReduce(); break;
      case Path::Map: map(); break;
      case Path::BlockGemv: blockGemv(); break;
      case Path::WgmmaMatMul: wgmmaMatMul(); break;
    }
    return std::move(loopNest_);
  }

private:
  int64_t constant(std::string_view name) const { return mapping_.constant(name); }

  void stage(const std::string& work, std::vector<TileLoop> before, const std::vector<WarpLoop>& warps) {
    const size_t first = loopNest_.loops.size() + before.size();
    for (const WarpLoop& each : warps) before.push_back({each.loop.role, std::max<int64_t>(each.loop.step, 1), Warps});
    loopNest_.stages.push_back({work, std::move(before)});
    loopNest_.ownerOf = [first, warps](std::span<const int64_t> turns) {
      int64_t warp = 0;
      for (size_t loop = 0; loop < warps.size(); ++loop) warp = warp * warps[loop].warps + turns[first + loop];
      return static_cast<int>(warp);
    };
  }

  /// The loop over the blocks that divide the reduction axis, in steps of this depth.
  TileLoop splitLoop(int64_t depth) const {
    return {Inner, depth * ceilDiv(ceilDiv(extentOf(kernel_, Inner), depth), constant("kSplits")), Blocks};
  }

  void tileLoops() {
    loopNest_.loops = {{Batch, 1, Blocks},
                       {Row, constant("kBand") * constant("kBlockRows"), Blocks},
                       {Column, constant("kBlockColumns"), Blocks},
                       {Row, constant("kBlockRows"), Blocks}};
  }

  /// It shows the warps of one team, with each one's rows together.
  void wgmmaMatMul() {
    tileLoops();
    loopNest_.ownerCount = static_cast<int>(constant("kBlockRows") / constant("kWarpRows"));
    stage("C += A · B", {{Inner, constant("kBlockDepth")}}, {{{Row, constant("kWarpRows")}, loopNest_.ownerCount}});
  }

  void blockGemv() {
    const int64_t slices = constant("kSlices");
    const int64_t panels = loopNest_.ownerCount / slices;
    const int64_t depth = kWarp / 4 * formatOf(blockWeightsOf(kernel_).value()).group;
    loopNest_.loops = {{Batch, 1, Blocks}, {Column, panels * kPanelRows, Blocks}};
    stage("C += A · B", {{Inner, slices * depth}}, {{{Column, kPanelRows}, panels}, {{Inner, depth}, slices}});
  }

  void tiledMatMul() {
    const int64_t rows = constant("kBlockRows");
    const int64_t columns = constant("kBlockColumns");
    const int64_t depth = constant("kBlockDepth");
    const int64_t slices = constant("kSlices");
    tileLoops();
    loopNest_.loops.push_back(splitLoop(depth));
    stage("C += A · B", {{Inner, depth}},
          {{{Row, constant("kWarpRows")}, rows / constant("kWarpRows")},
           {{Column, constant("kWarpColumns")}, columns / constant("kWarpColumns")},
           {{Inner, depth / slices}, slices}});
  }

  void gemv() {
    const int64_t ofWarp = kWarp / constant("kLanes") * constant("kTeamColumns");
    loopNest_.loops = {{Batch, 1, Blocks}, {Column, loopNest_.ownerCount * ofWarp, Blocks}};
    stage("C += A · B", {{Inner, constant("kLanes") * kChunkBytes / byteSize(arithmeticFor(kernel_, Inner).right)}},
          {{{Column, ofWarp}, loopNest_.ownerCount}});
  }

  void flashAttention() {
    const int64_t rows = constant("kBlockRows");
    const int64_t slices = constant("kSlices");
    loopNest_.loops = {{Batch, 1, Blocks}, {Row, rows, Blocks}, {Column, constant("kBlockColumns"), Blocks}};
    if (constant("kSplits") > 1) loopNest_.loops.push_back(splitLoop(constant("kBlockKeys")));
    stage("S = Q · K; softmax; O += S · V", {{Inner, constant("kBlockKeys")}},
          {{{Row, constant("kWarpRows")}, ceilDiv(rows, constant("kWarpRows"))},
           {{Inner, constant("kBlockKeys") / slices}, slices}});
  }

  void decodeAttention() {
    const int64_t lanes = constant("kLanes");
    loopNest_.loops = {{Batch, 1, Blocks}, {Row, 1, Blocks}, {Column, lanes * mapping_.width, Blocks}};
    if (constant("kSplits") > 1) loopNest_.loops.push_back(splitLoop(1));
    stage("S = Q · K; softmax; O += S · V", {{Inner, mapping_.launch.threads / lanes}},
          {{{Inner, kWarp / lanes}, loopNest_.ownerCount}});
  }

  void rowReduce() {
    const int64_t lanes = constant("kLanes");
    const int64_t rows = ceilDiv(mapping_.launch.threads, lanes);
    const int64_t rowsOfWarp = ceilDiv(kWarp, lanes);
    const int64_t warpsOfRow = ceilDiv(lanes, kWarp);
    loopNest_.loops = {{Row, rows, Blocks}};
    for (const std::string& work : rowPassesOf(kernel_, false)) {
      stage(work, {{Inner, lanes * mapping_.width}},
            {{{Row, rowsOfWarp}, rows / rowsOfWarp}, {{Inner, lanes / warpsOfRow * mapping_.width}, warpsOfRow}});
    }
  }

  /// Blocks take elements regardless of the rows, so these are shown in rows of one block each.
  void map() {
    const int64_t turn = mapping_.launch.threads * mapping_.width;
    loopNest_.extents = {1, mapping_.launch.blocks,
                         std::min(turn * constant("kUnroll"), extentOf(kernel_, Row) * extentOf(kernel_, Column)), 1,
                         1};
    loopNest_.loops = {{Row, 1, Blocks}};
    stage("store X", {{Column, turn}}, {{{Column, kWarp * mapping_.width}, loopNest_.ownerCount}});
  }

  const Kernel& kernel_;
  const Mapping& mapping_;
  LoopNest loopNest_;
};

}  // namespace

LoopNest loopNestOf(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  const Mapping mapping = mappingOf(kernel, schedule, device);
  LoopNest loopNest = LoopNestBuilder(kernel, mapping).build();
  loopNest.sets = {{"A thread's values, estimated", "Registers", mapping.registers, registersOfThread(mapping), true},
                   {"A block's tiles", "Shared memory", mapping.launch.sharedBytes, device.limits.at(kSharedBytes)},
                   {"All the kernel's data", "L2 cache", bytesOf(kernel), device.limits.at(kL2Bytes)}};
  return loopNest;
}

}  // namespace temper::cuda
