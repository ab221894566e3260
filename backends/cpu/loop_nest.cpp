#include "backends/cpu/loop_nest.h"

#include "backends/cpu/arithmetic.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/knobs.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {
namespace {

using enum Role;

class LoopNestBuilder {
public:
  LoopNestBuilder(const Kernel& kernel, const Device& device)
      : kernel_(kernel), device_(device), loopNest_{.family = kernel.family, .extents = sizesOf(kernel)} {}

  LoopNest build(const Schedule& schedule) {
    switch (kernel_.family) {
      case Family::Contraction: contraction(schedule); break;
      case Family::Attention: attention(AttentionKnobs(schedule)); break;
      case Family::RowReduce: rowReduce(StreamKnobs(schedule)); break;
      default: map(StreamKnobs(schedule)); break;
    }
    return std::move(loopNest_);
  }

private:
  int64_t extent(Role role) const { return extentOf(kernel_, role); }

  /// Each thread has one stretch of the tasks.
  void tasks(std::initializer_list<std::pair<Role, int64_t>> loops) {
    std::vector<int64_t> counts;
    for (const auto& [role, step] : loops) {
      loopNest_.loops.push_back({role, step, device_.threads > 1 ? ParallelUnit::Threads : ParallelUnit::None});
      counts.push_back(ceilDiv(extent(role), step));
    }
    loopNest_.ownerCount = device_.threads;
    loopNest_.ownerOf = [counts, threads = device_.threads](std::span<const int64_t> turns) {
      int64_t task = 0;
      for (size_t loop = 0; loop < counts.size(); ++loop) task = task * counts[loop] + turns[loop];
      return static_cast<int>(task * threads / countOf(counts));
    };
  }

  void registers(int64_t rows, int64_t vectors, const Arithmetic& arithmetic) {
    loopNest_.sets.push_back({"A tile's accumulators and operands", "Vector registers",
                              registersFor(rows, vectors) + arithmetic.spareRegisters(),
                              instructionSetNamed(device_.isa).registers, true});
  }

  void inL1(const char* what, int64_t bytes) {
    loopNest_.sets.push_back({what, "L1 cache", bytes, device_.limits.at(kL1Bytes)});
  }
  void inL2(const char* what, int64_t bytes) {
    loopNest_.sets.push_back({what, "L2 cache", bytes, device_.limits.at(kL2Bytes)});
  }

  void blockMatMul(const BlockKnobs& knobs) {
    const int64_t rows = knobs.rowBlocksOf(kernel_).size;
    tasks({{Row, rows}, {Batch, 1}, {Column, knobs.columnBlocksOf(kernel_).size}});
    loopNest_.stages = {{"C += A · B", {{Column, knobs.tileColumns()}, {Row, knobs.tileRows}}}};
    const int64_t panelBytes =
        TensorType{blockWeightsOf(kernel_).value(), {knobs.tileColumns(), extent(Inner)}}.bytes();
    registers(knobs.tileRows, knobs.tileVectors, {});
    inL1("What the innermost loop reuses", panelBytes);
    inL2("A task's blocks of both operands", rows * packedRowBytes(kernel_, device_) + panelBytes);
  }

  void contraction(const Schedule& schedule) {
    if (blockWeightsOf(kernel_)) return blockMatMul(BlockKnobs(schedule));
    const ContractionKnobs knobs(schedule);
    const Arithmetic arithmetic = arithmeticFor(kernel_, device_);
    const auto [rows, columns, depth] = knobs.blocksOf(kernel_, arithmetic.group);
    if (knobs.splitRows) {
      tasks({{Batch, 1}, {Row, rows.size}, {Column, columns.size}});
    } else {
      tasks({{Batch, 1}, {Column, columns.size}, {Row, rows.size}});
    }
    std::vector<TileLoop> loops{{Inner, depth.size}, {Row, knobs.tileRows}, {Column, knobs.panelColumns()}};
    if (!knobs.rowsStay) std::swap(loops[1], loops[2]);
    loopNest_.stages = {{"C += A · B", loops}};

    const int64_t rowBytes = depth.size * byteSize(arithmetic.left);
    const int64_t columnBytes = depth.size * byteSize(arithmetic.right);
    registers(knobs.tileRows, knobs.tileVectors, arithmetic);
    inL1("What the innermost loop reuses",
         knobs.rowsStay ? knobs.tileRows * rowBytes : knobs.panelColumns() * columnBytes);
    inL2("A task's blocks of both operands", rows.size * rowBytes + columns.size * columnBytes);
  }

  void attention(const AttentionKnobs& knobs) {
    const int64_t rows = Blocks::of(extent(Row), knobs.blockRows, knobs.tileRows).size;
    tasks({{Batch, 1}, {Row, rows}});
    loopNest_.stages = {{"S = Q · K",
                         {{Inner, (knobs.keysInPlace ? 1 : knobs.keyVectors) * knobs.width},
                          {Row, knobs.keysInPlace ? 1 : knobs.tileRows}}},
                        {"softmax S", {{Row, 1}}},
                        {"O = S · V", {{Column, knobs.valueVectors * knobs.width}, {Row, knobs.tileRows}}}};

    const int64_t lineBytes = ceilDiv(extent(Inner), knobs.keyParts) * byteSize(DType::F32);
    registers(knobs.tileRows, std::max(knobs.keyVectors, knobs.valueVectors), arithmeticFor(kernel_, device_, HeadDim));
    inL1("A task's scores", rows * lineBytes);
    inL2("A task's scores, keys and values", (rows + extent(HeadDim) + extent(Column)) * lineBytes);
  }

  void rowReduce(const StreamKnobs& knobs) {
    const int64_t rows = knobs.rowBlocks(extent(Row), extent(Inner)).size;
    tasks({{Row, rows}});
    loopNest_.loops.push_back({Row, 1});
    const TileLoop rowLoop{Inner, knobs.unroll * knobs.width};
    for (const std::string& work : rowPassesOf(kernel_, true)) loopNest_.stages.push_back({work, {rowLoop}});
    inL1("A row", extent(Inner) * byteSize(DType::F32));
    inL2("A task's data", bytesOf(kernel_) * rows / extent(Row));
  }

  void map(const StreamKnobs& knobs) {
    const int64_t turn = knobs.unroll * knobs.width;
    const Blocks columns = Blocks::of(extent(Column), knobs.block, turn);
    const Blocks rows = knobs.rowBlocks(extent(Row), extent(Column));
    tasks({{Row, rows.size}, {Column, columns.size}});
    loopNest_.stages = {{"store X", {{Row, 1}, {Column, turn}}}};
    inL2("A task's data", bytesOf(kernel_) / (rows.count * columns.count));
  }

  const Kernel& kernel_;
  const Device& device_;
  LoopNest loopNest_;
};

}  // namespace

LoopNest loopNestOf(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  return LoopNestBuilder(kernel, device).build(schedule);
}

}  // namespace temper::cpu
