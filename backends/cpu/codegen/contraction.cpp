#include <fmt/ranges.h>
#include "backends/cpu/codegen/epilogue.h"
#include "backends/cpu/codegen/families.h"
#include "backends/cpu/codegen/packing.h"
#include "backends/cpu/codegen/tile.h"
#include "backends/cpu/operands.h"
#include "core/kernel/limits.h"

namespace temper::cpu {
namespace {

/// A task is a block of rows by a block of columns of one batch. It goes through the depth a block at a time, and
/// keeps its accumulators in scratch memory between blocks.
class Contraction {
public:
  Contraction(Ir& ir, Frame& frame, const Kernel& kernel, const ContractionKnobs& knobs, const Arithmetic& arithmetic)
      : ir_(ir),
        frame_(frame),
        kernel_(kernel),
        knobs_(knobs),
        arithmetic_(arithmetic),
        left_(factorOf(kernel, Role::Inner, 0)),
        right_(factorOf(kernel, Role::Inner, 1)),
        prepacked_(kernel.arguments[right_.argument].constant),
        rows_(knobs.blocksOf(kernel, arithmetic.group)[0]),
        columns_(knobs.blocksOf(kernel, arithmetic.group)[1]),
        depth_(knobs.blocksOf(kernel, arithmetic.group)[2]),
        panels_{knobs.width,      knobs.panelColumns(),     prepacked_ ? depth_.extent : depth_.size,
                arithmetic.group, arithmetic.centresRows(), arithmetic.kind == Arithmetic::Kind::DotPairs},
        tiles_(ir, tileShape(), isLimited(kernel, Role::Row) ? std::nullopt : std::optional(rows_.extent)),
        packedPart_(ir) {}

  void writeRun() {
    const TileShape& tile = tiles_.shape();
    accumulators_ = frame_.scratch(arithmetic_.sum, (depth_.count > 1 ? rows_.size : tile.rows) * tile.sumRow);
    if (knobs_.packRows) packedRows_ = frame_.scratch(arithmetic_.left, rows_.size * tile.leftRow);
    if (!prepacked_) packedPanels_ = frame_.scratch(right_.type, columns_.size / panels_.columns * panels_.size());
    const Index across = ceilDiv(frame_.extentOf(Role::Column), columns_.size);
    const Index depth = frame_.extentOf(Role::Inner);
    forEachRunOfBatches(ir_, frame_, kernel_, [&](Index extent, Index first, Index batches) {
      const RowBlocks rows(rows_, knobs_.tileRows, extent, knobs_.splitRows ? frame_.threads() : ir_.index(1));
      const Index down = rows.count();
      // A thread stays with a block of rows for this many tasks: for all its own columns if that saves packing them.
      const Index run = knobs_.splitRows    ? across
                        : keepsPackedRows() ? (across + frame_.threads() - 1) / frame_.threads()
                                            : ir_.index(1);
      const Index tasks = (across + run - 1) / run * run * down;
      frame_.forEachTask(batches * tasks, knobs_.steal, [&](Index task) {
        const Index batch = first + task / tasks;
        const Index number = task % tasks / (run * down) * run + task % run;
        ir_.when(isLess(number, across), [&] {
          const Span block = rows.block(task / run % down);
          const Span columns = spanOf(columns_, number, ir_.index(columns_.extent));
          const Scope scope = frame_.scope(Role::Column, knobs_.width).at(Role::Batch, batch);
          ir_.loop(ir_.zero(), ceilDiv(depth, depth_.size), 1,
                   [&](Index part) { multiply(scope, batch, rows, block, columns, spanOf(depth_, part, depth)); });
        });
      });
    });
  }

  void writePack(Footprint& footprint) {
    if (!prepacked_) return;
    const int64_t batches = extentOf(kernel_, Role::Batch);
    footprint.packed = {right_.argument, batches * packedBatchSize(kernel_, panels_) * byteSize(right_.type)};
    if (kernel_.arguments[right_.argument].shared) footprint.packed->shared = packedForm();
    footprint.panels = panels_;
    emitPack(ir_, kernel_, panels_);
  }

private:
  int64_t strideOf(const Term& load, Role role) const { return strideOver(kernel_, load.layout, role).value(); }
  bool keepsPackedRows() const { return knobs_.packRows && depth_.count == 1; }
  /// Among so many tiles the next block of a panel is fetched. A limit may leave far fewer than a task has room for.
  int64_t fetchingTiles() const {
    const int64_t tiles = rows_.size / knobs_.tileRows;
    return isLimited(kernel_, Role::Row) ? std::min<int64_t>(tiles, 3) : tiles;
  }
  int64_t laterBytesPerTile() const {
    return ceilDiv(depth_.size * panels_.columns * byteSize(right_.type), fetchingTiles());
  }

  /// All that decides the bytes which `pack` makes of a weight.
  std::string packedForm() const {
    std::vector<int64_t> numbers{panels_.width, panels_.columns, panels_.group, panels_.summed, right_.layout.offset};
    for (size_t index = 0; const Axis& axis : kernel_.axes) {
      if (axis.role != Role::Row) numbers.insert(numbers.end(), {axis.extent, right_.layout.strides[index]});
      ++index;
    }
    return fmt::format("{} {}", nameOf(right_.type), fmt::join(numbers, " "));
  }

  TileShape tileShape() const {
    TileShape tile{
        .arithmetic = arithmetic_, .width = knobs_.width, .rows = knobs_.tileRows, .vectors = knobs_.tileVectors};
    tile.leftRow = knobs_.packRows ? paddedRow(depth_.size, arithmetic_.left) : strideOf(left_, Role::Row);
    if (arithmetic_.centresRows()) tile.leftRow = tile.byteRows.emplace(arithmetic_, depth_.size).stride();
    tile.leftStep = arithmetic_.group * (knobs_.packRows ? 1 : strideOf(left_, Role::Inner));
    tile.sumRow = depth_.count > 1 ? columns_.size : tile.columns();
    tile.unroll = knobs_.unroll;
    tile.raggedDepth =
        isLimited(kernel_, Role::Inner) || ceilDiv(depth_.extent, arithmetic_.group) % knobs_.unroll != 0;
    if (knobs_.fetchAhead)
      tile.aheadSteps = ceilDiv(knobs_.aheadBytes, tile.panelStep() * byteSize(tile.arithmetic.right));
    if (knobs_.fetchNext)
      tile.laterBytes = ceilDiv(laterBytesPerTile() * knobs_.unroll * arithmetic_.group, depth_.size);
    return tile;
  }

  void packRows(const Scope& scope, Span rows, Span depth) {
    const TileShape& tile = tiles_.shape();
    const int64_t step = strideOf(left_, Role::Inner);
    ir_.loop(rows.begin, rows.end, 1, [&](Index row) {
      const Pointer from = scope.at(Role::Row, row).addressOf(left_);
      const Pointer to = packedRows_ + (row - rows.begin) * tile.leftRow;
      if (tile.byteRows)
        return tile.byteRows->pack(ir_, from, step, depth_.extent, depth.begin, depth.length(), to, knobs_.width);
      packRow(ir_, from + depth.begin * step, step, depth.length(), to, knobs_.width);
    });
  }

  void multiply(const Scope& scope, Index batch, const RowBlocks& blocks, Span rows, Span columns, Span depth) {
    const Scope deep = scope.at(Role::Inner, depth.begin);
    if (knobs_.packRows) {
      const auto pack = [&] { packRows(scope, rows, depth); };
      keepsPackedRows() ? packedPart_.hold(batch * rows_.extent + rows.begin, pack) : pack();
    }
    Pointer firstPanel = packedPanels_;
    if (prepacked_) {
      firstPanel = frame_.argument(right_.argument) +
                   (batch * packedBatchSize(kernel_, panels_) + columns.begin / panels_.columns * panels_.size() +
                    depth.begin * panels_.columns);
    } else {
      packPanels(ir_, rightMatrixOf(kernel_, deep.at(Role::Column, columns.begin)), depth.length(), columns.length(),
                 packedPanels_, panels_);
    }
    const auto panelAt = [&](Index column) {
      return firstPanel + (column - columns.begin) / panels_.columns * panels_.size();
    };
    const auto forRows = [&](llvm::function_ref<void(Span)> body) { blocks.forEachTile(rows, body); };
    const auto forPanels = [&](llvm::function_ref<void(Index, int64_t)> body) {
      ir_.pieces(columns.begin, columns.end, columns_.extent, panels_.columns, body);
    };
    const auto tile = [&](Span own, Index column, int64_t count) {
      const Index row = own.begin;
      const Pointer panel = panelAt(column);
      const Pointer left = knobs_.packRows ? packedRows_ + (row - rows.begin) * tiles_.shape().leftRow
                                           : deep.addressOf(left_) + row * tiles_.shape().leftRow;
      TileCall call{.left = left,
                    .panel = panel,
                    .accumulators = accumulators_,
                    .steps = (depth.length() + (arithmetic_.group - 1)) / arithmetic_.group};
      if (panels_.summed) call.columnSums = panel + (ir_.index(panels_.sumsAt()) - depth.begin * panels_.columns);
      if (depth_.count > 1) {
        call.accumulators = accumulators_ + ((row - rows.begin) * columns_.size + (column - columns.begin));
        call.resume = isLess(ir_.zero(), depth.begin);
      }
      if (knobs_.fetchNext) {
        call.later = (panel + distanceToNext(columns, column, depth)).as(DType::U8) +
                     ceilDiv(row - rows.begin, knobs_.tileRows) % fetchingTiles() * laterBytesPerTile();
      }
      const Accumulators accumulators{call.accumulators, tiles_.shape().sumRow, row, own.end, column, count};
      llvm::Value* last = isEqual(depth.end, frame_.extentOf(Role::Inner));
      if (knobs_.fetchResult) ir_.when(last, [&] { prefetchEpilogue(ir_, kernel_, scope, accumulators); });
      tiles_.run(own, count, call);
      ir_.when(last, [&] { emitEpilogue(ir_, kernel_, scope, accumulators); });
    };
    if (knobs_.rowsStay) {
      forRows([&](Span row) { forPanels([&](Index column, int64_t count) { tile(row, column, count); }); });
    } else {
      forPanels([&](Index column, int64_t count) { forRows([&](Span row) { tile(row, column, count); }); });
    }
  }

  /// From the weights that a tile reads to those that will be read in their place next, in elements.
  Index distanceToNext(Span columns, Index column, Span depth) const {
    const int64_t panels = columns_.size / panels_.columns;
    const Index nextTask = ir_.index(panels * panels_.size()) - depth.begin * panels_.columns;
    const Index nextBlock =
        choose(isLess(depth.end, depth_.extent), ir_.index(depth_.size * panels_.columns), nextTask);
    if (knobs_.rowsStay || panels == 1) return nextBlock;
    return choose(isLess(column + panels_.columns, columns.end), ir_.index(panels_.size()),
                  nextBlock - (panels - 1) * panels_.size());
  }

  Ir& ir_;
  Frame& frame_;
  const Kernel& kernel_;
  const ContractionKnobs& knobs_;
  Arithmetic arithmetic_;
  const Term& left_;
  const Term& right_;
  bool prepacked_;
  Blocks rows_;
  Blocks columns_;
  Blocks depth_;
  Panels panels_;
  Tiles tiles_;
  Pointer accumulators_;
  Pointer packedRows_;
  PackedPart packedPart_;
  Pointer packedPanels_;
};

}  // namespace

void emitContraction(Ir& ir, Frame& frame, const Kernel& kernel, const ContractionKnobs& knobs, Footprint& footprint) {
  Contraction contraction(ir, frame, kernel, knobs, arithmeticFor(kernel, ir.device()));
  contraction.writeRun();
  contraction.writePack(footprint);
}

}  // namespace temper::cpu
