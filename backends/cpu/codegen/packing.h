#pragma once

#include "backends/cpu/codegen/scope.h"
#include "backends/cpu/panels.h"

namespace temper::cpu {

/// The right operand of a matmul, as it lies in memory.
struct Matrix {
  Pointer start;
  int64_t step = 0;    ///< The stride along the axis that is summed over.
  int64_t column = 0;  ///< The stride along the other.
};

/// Of a Contraction, at this place in its loop nest.
Matrix rightMatrixOf(const Kernel& kernel, const Scope& scope);

/// The elements of one batch of a Contraction's packed weight.
int64_t packedBatchSize(const Kernel& kernel, const Panels& panels);

/// Defines `pack`, which puts a Contraction's weight into these panels.
void emitPack(Ir& ir, const Kernel& kernel, const Panels& panels);

/// Copies `depth` × `columns` elements into panels. The last vector's idle lanes get values of no meaning.
void packPanels(Ir& ir, const Matrix& from, Index depth, Index columns, Pointer to, const Panels& panels);

/// A stride of at least `length` at which rows fall into different cache sets.
int64_t paddedRow(int64_t length, DType type);

/// Copies `depth` elements, `step` apart, to the start of a row of paddedRow, in its type. Zeros fill the last vector.
void packRow(Ir& ir, Pointer from, int64_t step, Index depth, Pointer to, int width);

}  // namespace temper::cpu
