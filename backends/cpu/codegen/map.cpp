#include "backends/cpu/codegen/families.h"

namespace temper::cpu {

void emitMap(Ir& ir, Frame& frame, const Kernel& kernel, const StreamKnobs& knobs) {
  const int64_t turn = knobs.unroll * knobs.width;
  const Blocks columns = Blocks::of(extentOf(kernel, Role::Column), knobs.block, turn);
  const Blocks rows = knobs.rowBlocks(extentOf(kernel, Role::Row), columns.extent);
  const Index rowCount = frame.extentOf(Role::Row);
  const Index length = min(ceilDiv(frame.extentOf(Role::Column), turn) * turn, columns.extent);
  const Index across = ceilDiv(length, columns.size);
  frame.forEachTask(ceilDiv(rowCount, rows.size) * across, knobs.steal, [&](Index task) {
    const Index firstRow = task / across * rows.size;
    const Index first = task % across * columns.size;
    ir.loop(firstRow, min(firstRow + rows.size, rowCount), 1, [&](Index row) {
      Scope inRow = frame.scope(Role::Column, knobs.width).at(Role::Row, row);
      inRow.unlessPadding([&] {
        inRow.hoist(static_cast<int>(kernel.terms.size()) - 1);
        ir.pieces(first, min(first + columns.size, length), columns.extent, turn, [&](Index column, int64_t count) {
          for (int64_t at = 0; at < count; at += knobs.width)
            inRow.at(Role::Column, column + at, count - at).storeResult();
        });
      });
    });
  });
}

}  // namespace temper::cpu
