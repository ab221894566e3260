#pragma once

#include "core/graph/builder.h"

/// Values that rearrange the elements of others. A negative axis counts from the end.
namespace temper {

using Axes = std::vector<int64_t>;

/// The shape that two shapes broadcast to, by NumPy's rule.
Shape broadcastShape(const Shape& a, const Shape& b);

/// Checks that the axes are distinct and in range, and gives them in rising order.
Axes sortedAxes(Axes axes, int64_t rank);

/// Any View. `layout` must stay within `x`.
Value view(Value x, Shape shape, Layout layout);

/// One extent may be -1.
Value reshape(Value x, Shape shape);
/// Inserts axes of extent 1, at these places in the result.
Value unsqueeze(Value x, const Axes& axes);
Value squeeze(Value x, const Axes& axes);
/// Axis i of the result is axis order[i] of `x`.
Value transpose(Value x, const Axes& order);
Value moveAxis(Value x, int64_t from, int64_t to);
Value broadcast(Value x, const Shape& shape);
/// A tensor that holds one value everywhere, and takes no memory.
Value full(Builder& builder, const TensorType& type, double value);
/// In the shape of `x`, with its run-time extents.
Value fullLike(Value x, DType dtype, double value);
Value positionsAlong(Value x, int64_t axis);
/// The position of each element along one axis, in int64.
Value positions(Builder& builder, const Shape& shape, int64_t axis);

/// `count` elements along an axis: those at start, start + step and so on.
Value slice(Value x, int64_t axis, int64_t start, int64_t count, int64_t step = 1);
/// Cuts an axis into equal parts.
std::vector<Value> split(Value x, int64_t axis, int64_t parts);
Value concat(const std::vector<Value>& pieces, int64_t axis);
/// Puts copies of the scalar `fill` before and after an axis. A negative amount crops.
Value pad(Value x, int64_t axis, int64_t before, int64_t after, Value fill);
/// Repeats each element along an axis: a, a, b, b.
Value repeatEach(Value x, int64_t axis, int64_t times);

/// NumPy's take, and ONNX's Gather: the axis is replaced by those of `indices`. Evenly spaced constants give a View.
Value take(Value x, Value indices, int64_t axis);
/// NumPy's take_along_axis, and ONNX's GatherElements: the result has the shape of `indices`.
Value takeAlong(Value x, Value indices, int64_t axis);

}  // namespace temper
