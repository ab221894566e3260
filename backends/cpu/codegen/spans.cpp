#include "backends/cpu/codegen/spans.h"

#include "backends/cpu/operands.h"

namespace temper::cpu {

Span spanOf(const Blocks& blocks, Index block, Index extent) {
  const Index begin = block * blocks.size;
  return {begin, min(begin + blocks.size, extent)};
}

RowBlocks::RowBlocks(const Blocks& blocks, int64_t tileRows, Index extent, Index sharers)
    : blocks_(blocks), tileRows_(tileRows), extent_(extent), count_(ceilDiv(extent, blocks.size)) {
  if (!extent.known()) count_ = min((count_ + sharers - 1) / sharers * sharers, ceilDiv(extent, tileRows));
}

Span RowBlocks::block(Index number) const {
  if (extent_.known()) return spanOf(blocks_, number, extent_);
  const Index tiles = ceilDiv(extent_, tileRows_);
  return {number * tiles / count_ * tileRows_, min((number + 1) * tiles / count_ * tileRows_, extent_)};
}

void RowBlocks::forEachTile(Span block, llvm::function_ref<void(Span)> body) const {
  Ir& ir = *extent_.ir;
  if (extent_.known())
    return ir.loop(block.begin, block.end, tileRows_, [&](Index row) { body({row, min(row + tileRows_, extent_)}); });
  // A last tile of one row would take as long as one of four.
  const Index tiles = ceilDiv(block.length(), tileRows_);
  const Index least = block.length() / tiles;
  const Index taller = block.length() - least * tiles;
  const auto startOf = [&](Index tile) { return block.begin + tile * least + min(tile, taller); };
  ir.loop(ir.zero(), tiles, 1, [&](Index tile) { body({startOf(tile), startOf(tile + 1)}); });
}

void forEachRunOfBatches(Ir& ir, const Frame& frame, const Kernel& kernel,
                         llvm::function_ref<void(Index, Index, Index)> body) {
  if (!hasRaggedRows(kernel)) return body(frame.extentOf(Role::Row), ir.zero(), frame.extentOf(Role::Batch));
  ir.loop(ir.zero(), frame.extentOf(Role::Batch), 1, [&](Index batch) {
    const Index rows = frame.scope(Role::Column, 1).at(Role::Batch, batch).extentOf(Role::Row);
    ir.when(isLess(ir.zero(), rows), [&] { body(rows, batch, ir.index(1)); });
  });
}

void withHeightOf(Ir& ir, Span tile, int64_t tileRows, std::optional<int64_t> allRows,
                  llvm::function_ref<void(int64_t)> call) {
  if (!allRows) {
    if (tileRows == 1) return call(1);
    return ir.when(
        isEqual(tile.length(), tileRows), [&] { call(tileRows); },
        [&] { withHeightOf(ir, tile, tileRows - 1, {}, call); });
  }
  const int64_t rest = *allRows % tileRows;
  if (rest == 0 || rest == *allRows) return call(std::min(tileRows, *allRows));
  ir.when(isLess(tile.begin, *allRows - rest), [&] { call(tileRows); }, [&] { call(rest); });
}

}  // namespace temper::cpu
