#include "backends/cpu/codegen/block_tile.h"
#include "backends/cpu/codegen/epilogue.h"
#include "backends/cpu/codegen/families.h"
#include "backends/cpu/codegen/spans.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {
namespace {

/// A Contraction whose weights are in blocks. A task is a block of rows by a block of columns, over the whole depth. A
/// thread packs a block of rows once for all its tasks, so that a GEMV only streams the weights.
class BlockMatMul {
public:
  BlockMatMul(Ir& ir, Frame& frame, const Kernel& kernel, const BlockKnobs& knobs)
      : ir_(ir),
        frame_(frame),
        kernel_(kernel),
        knobs_(knobs),
        left_(factorOf(kernel, Role::Inner, 0)),
        right_(factorOf(kernel, Role::Inner, 1)),
        rows_(knobs.rowBlocksOf(kernel)),
        columns_(knobs.columnBlocksOf(kernel)),
        tiles_(ir, kernel, knobs),
        packedRows_(frame.scratch(DType::U8, rows_.size * tiles_.rowBytes())),
        results_(frame.scratch(DType::F32, knobs.tileRows * knobs.tileColumns())),
        packedPart_(ir) {}

  void write() {
    forEachRunOfBatches(ir_, frame_, kernel_, [&](Index extent, Index first, Index batches) {
      const RowBlocks rows(rows_, knobs_.tileRows, extent, knobs_.splitRows ? frame_.threads() : ir_.index(1));
      frame_.forEachTask(rows.count() * batches * columns_.count, knobs_.steal, [&](Index task) {
        const Index batch = first + task / columns_.count % batches;
        const Span block = rows.block(task / columns_.count / batches);
        const Scope scope = frame_.scope(Role::Column, knobs_.width).at(Role::Batch, batch);
        pack(scope, batch, block);
        multiply(scope, rows, block, spanOf(columns_, task % columns_.count, ir_.index(columns_.extent)),
                 extent.known());
      });
    });
  }

private:
  void pack(const Scope& scope, Index batch, Span rows) {
    const bool ownRows = (axesOf(left_.layout) & axesWith(kernel_, Role::Batch)).any() || hasRaggedRows(kernel_);
    packedPart_.hold(ownRows ? batch * rows_.extent + rows.begin : rows.begin, [&] {
      ir_.loop(rows.begin, rows.end, 1, [&](Index row) {
        tiles_.packRow(scope.at(Role::Row, row).addressOf(left_),
                       strideOver(kernel_, left_.layout, Role::Inner).value(),
                       packedRows_ + (row - rows.begin) * tiles_.rowBytes());
      });
    });
  }

  void multiply(const Scope& scope, const RowBlocks& rows, Span block, Span columns, std::optional<int64_t> allRows) {
    const Index firstRow = scope.offsetOf(right_.layout) / extentOf(kernel_, Role::Inner);
    ir_.pieces(columns.begin, columns.end, columns_.extent, knobs_.tileColumns(), [&](Index column, int64_t count) {
      rows.forEachTile(block, [&](Span tile) {
        withHeightOf(ir_, tile, knobs_.tileRows, allRows, [&](int64_t height) {
          tiles_.run(height, count, packedRows_ + (tile.begin - block.begin) * tiles_.rowBytes(),
                     frame_.argument(right_.argument), firstRow + column, results_);
        });
        emitEpilogue(ir_, kernel_, scope, {results_, knobs_.tileColumns(), tile.begin, tile.end, column, count});
      });
    });
  }

  Ir& ir_;
  Frame& frame_;
  const Kernel& kernel_;
  const BlockKnobs& knobs_;
  const Term& left_;
  const Term& right_;
  Blocks rows_;
  Blocks columns_;
  BlockTiles tiles_;
  Pointer packedRows_;
  Pointer results_;
  PackedPart packedPart_;
};

}  // namespace

void emitBlockMatMul(Ir& ir, Frame& frame, const Kernel& kernel, const BlockKnobs& knobs) {
  BlockMatMul(ir, frame, kernel, knobs).write();
}

}  // namespace temper::cpu
