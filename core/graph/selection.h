#pragma once

#include "core/graph/arithmetic.h"

/// Searching and sorting, written in primitives that kernels can do.
namespace temper {

/// The position of the first or last extreme value, keeping the axis. As in NumPy, NaN counts as extreme.
Value positionOfExtreme(ScalarOp op, Value x, int64_t axis, bool last);

/// The positions of the `count` largest or smallest values along the last axis, in that order. Of equal values the
/// first comes first, and NaN counts as the largest.
Value topPositions(Value x, int64_t count, bool largest);

/// `totals` is the running count of some elements along its last axis. Gives the positions of the first `count` such
/// elements, and the last position for any that there is not.
Value positionsCounted(Value totals, int64_t count);

}  // namespace temper
