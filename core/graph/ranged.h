#pragma once

#include "core/graph/movement.h"

/// Values with extents that are given at run time. With sizes that are known, each is its plain counterpart.
namespace temper {

/// The upper bound of each size.
Shape boundsOf(const Sizes& sizes);

/// The number of true elements of a bool tensor. It is the same Size for all values that only reshape one tensor.
Size trueCountOf(Value mask);
bool dependsOnData(const Size& size);

/// Says that only the first `size` elements along an axis hold values, whatever was said of that axis before.
Value trimmed(Value x, int64_t axis, const Size& size, bool hinted = true);
/// Takes the padding along an axis for values. The caller must keep it from reaching any result.
Value untrimmed(Value x, int64_t axis);
/// Takes the padding along an axis for values, and makes it `fill`.
Value withPadding(Value x, int64_t axis, Value fill);
/// Moves the values to the start of an axis into which a ranged one has been merged, where they lie apart.
Value compacted(Value x, int64_t axis);

/// 0, 1, 2 and so on, in int64.
Value counting(Builder& builder, const Size& count);
/// As a vector of int64.
Value shapeValue(Builder& builder, const Sizes& sizes);

Value broadcastTo(Value x, const Sizes& sizes);
/// By NumPy's rule. Throws Unprovable if that depends on the sizes' values.
Sizes broadcastSizes(const Sizes& a, const Sizes& b);
/// `count` elements from `start`, all of which must lie within the axis at every size.
Value sliceOf(Value x, int64_t axis, const Size& start, const Size& count);
/// `concat`, along an axis that is ranged in some piece.
Value concatRanged(const std::vector<Value>& pieces, int64_t axis);

/// Writes `values` into a State from `start` along an axis, in place, and gives the whole State.
Value updated(Value state, Value values, int64_t axis, Value start);
/// The first `length` elements of a State along an axis. `concat` appends to it in place, and gives another such value.
Value cachedPart(Value state, int64_t axis, const Size& length);

}  // namespace temper
