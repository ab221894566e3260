#pragma once

#include "backends/cpu/codegen/scope.h"

namespace temper::cpu {

/// The right operand of a product, as it lies in memory.
struct Matrix {
  Pointer start;
  int64_t step = 0;    ///< The stride along the axis that is summed over.
  int64_t column = 0;  ///< The stride along the other.
};

/// Panels of columns, each of which a tile reads from start to end: [panel][step][column][place in the group].
struct Panels {
  int width = 1;
  int64_t columns = 1;  ///< Of one panel. A multiple of `width`.
  int64_t depth = 1;
  int group = 1;  ///< How much of the depth one step takes. The last step is filled up with zeros.

  int64_t steps() const { return ceilDiv(depth, group); }
  /// The elements from one panel to the next. Its depth is rounded up, so that whole squares can be transposed.
  int64_t size() const { return roundUp(depth, int64_t{width} * group) * columns; }
};

/// Copies `depth` × `columns` elements into panels. The last vector's idle lanes get values of no meaning.
void packPanels(Ir& ir, const Matrix& from, Index depth, Index columns, Pointer to, const Panels& panels);

/// A stride of at least `length` at which rows fall into different cache sets.
int64_t paddedRow(int64_t length, DType type);

/// Copies `depth` elements, `step` apart, to the start of a row of paddedRow, in its type. Zeros fill the last vector.
void packRow(Ir& ir, Pointer from, int64_t step, Index depth, Pointer to, int width);

}  // namespace temper::cpu
