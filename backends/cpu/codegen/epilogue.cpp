#include "backends/cpu/codegen/epilogue.h"

namespace temper::cpu {

void emitEpilogue(Ir& ir, const Kernel& kernel, const Scope& batch, const Accumulators& accumulators) {
  const int matmul = matMulOver(kernel, Role::Inner);
  const int width = batch.lanes().width;
  ir.loop(accumulators.firstRow, accumulators.endRow, 1, [&](Index row) {
    const Scope inRow = batch.at(Role::Row, row).hoist(static_cast<int>(kernel.terms.size()) - 1);
    const Pointer start = accumulators.start + (row - accumulators.firstRow) * accumulators.rowStride;
    llvm::Value* scale = accumulators.rowScales
                             ? ir.load(*accumulators.rowScales + (row - accumulators.firstRow), ir.lanes(width), 0)
                             : nullptr;
    for (int64_t column = 0; column < accumulators.columns; column += width) {
      llvm::Value* sum = ir.load(start + column, ir.lanes(width));
      inRow.at(Role::Column, accumulators.firstColumn + column, accumulators.columns - column)
          .bind(matmul, scale ? ir.CreateFMul(sum, scale) : sum)
          .storeResult();
    }
  });
}

void prefetchEpilogue(Ir& ir, const Kernel& kernel, const Scope& batch, const Accumulators& accumulators) {
  const size_t columnAxis = batch.vectorAxis();
  const auto fetch = [&](Pointer start) {
    for (int64_t column = 0; column < accumulators.columns; column += kCacheLine / byteSize(start.type)) {
      ir.prefetch(start + column, Cache::Second);
    }
  };
  ir.loop(accumulators.firstRow, accumulators.endRow, 1, [&](Index row) {
    const Scope corner = batch.at(Role::Row, row).at(Role::Column, accumulators.firstColumn);
    if (kernel.store.strides[columnAxis] == 1) fetch(corner.resultAddress());
    for (const Term& term : kernel.terms) {
      const bool plain = term.kind == Term::Kind::Load && term.operands.empty() &&
                         term.layout.strides[columnAxis] == 1 && !isBlocks(kernel.arguments[term.argument].type.dtype);
      if (plain && (axesOf(term.layout) & axesWith(kernel, Role::Row)).any()) fetch(corner.addressOf(term));
    }
  });
}

}  // namespace temper::cpu
