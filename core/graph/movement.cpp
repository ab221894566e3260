#include "core/graph/movement.h"
#include "core/graph/arithmetic.h"
#include "core/graph/ranged.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace temper {
namespace {

Layout normalised(const Shape& shape, Layout layout) {
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) layout.strides[axis] = 0;
  }
  return layout;
}

/// `values`, with the one at `place` replaced by several.
std::vector<int64_t> spliced(std::vector<int64_t> values, int64_t place, const std::vector<int64_t>& replacement) {
  values.insert(values.erase(values.begin() + place), replacement.begin(), replacement.end());
  return values;
}

void checkIndices(Value indices, int64_t limit) {
  if (isFloat(indices.dtype()) || indices.dtype() == DType::Bool) {
    throw InputError("indices must be integers, not {}", nameOf(indices.dtype()));
  }
  if (limit == 0 && indices.count() > 0) throw InputError("cannot pick elements from an empty axis");
}

/// The layout that yields exactly these indices, if they are constant and evenly spaced along each of their axes.
std::optional<Layout> progressionOf(Value indices, int64_t limit) {
  const std::optional<Tensor> known = indices.builder().peek(indices);
  if (!known || known->count() == 0) return {};
  std::vector<int64_t> values = known->integers();
  for (int64_t& index : values) {
    if (index < -limit || index >= limit) {
      throw InputError("the index {} is out of range for an axis of {} elements", index, limit);
    }
    if (index < 0) index += limit;
  }
  Layout layout = contiguous(known->shape());
  layout.offset = values[0];
  for (int64_t& stride : layout.strides) stride = values[stride] - values[0];
  if (offsetsOf(known->shape(), layout) != values) return {};
  return layout;
}

/// Counts negative indices from the end of a ranged axis, which is not that of its layout.
Value fromTheStart(Value indices, const Size& size) {
  const Value wide = cast(indices, DType::I64);
  return select(apply(ScalarOp::Less, wide, 0), wide + indices.builder().ranges().valueOf(size), wide);
}

/// Whether a Gather along a ranged axis can be one along its layout, since its indices are few and never negative.
bool picksFromStart(Value indices, const Size& size) {
  const std::optional<Tensor> known = indices.builder().peek(indices);
  const auto isSure = [&](int64_t index) { return index >= 0 && index < size.lowest(); };
  if (known &&
      !std::ranges::all_of(known->integers(), [&](int64_t index) { return isSure(index < 0 ? -index - 1 : index); }))
    throw Unprovable("it picks an element that {} does not always have", size.text());
  return known && std::ranges::all_of(known->integers(), isSure);
}

/// Prepares a Gather along an axis that may be ranged.
void settleIndices(Value& x, Value& indices, int64_t axis) {
  checkIndices(indices, x.extent(axis));
  if (!x.isRanged(axis)) return;
  const Size size = x.size(axis);
  if (!picksFromStart(indices, size)) indices = fromTheStart(indices, size);
  x = untrimmed(compacted(x, axis), axis);
}

}  // namespace

Shape broadcastShape(const Shape& a, const Shape& b) {
  Shape result = a.size() >= b.size() ? a : b;
  const Shape& other = a.size() >= b.size() ? b : a;
  for (size_t i = 0; i < other.size(); ++i) {
    int64_t& extent = result[result.size() - other.size() + i];
    if (extent == 1) extent = other[i];
    if (extent != other[i] && other[i] != 1) throw InputError("cannot broadcast {} with {}", textOf(a), textOf(b));
  }
  return result;
}

Axes sortedAxes(Axes axes, int64_t rank) {
  for (int64_t& axis : axes) axis = checkedAxis(axis, rank);
  std::ranges::sort(axes);
  if (const auto twice = std::ranges::adjacent_find(axes); twice != axes.end()) {
    throw InputError("axis {} is named twice", *twice);
  }
  return axes;
}

Value view(Value x, Shape shape, Layout layout) {
  ensure(shape.size() == layout.strides.size(), "a view needs one stride for each axis");
  layout = normalised(shape, std::move(layout));
  if (shape == x.shape() && layout == contiguous(shape)) return x;
  return x.builder().add(op::View{std::move(layout)}, {x}, {x.dtype(), std::move(shape)});
}

Value reshape(Value x, Shape shape) {
  const Shape asked = shape;
  const auto open = std::ranges::find(shape, -1);
  if (open != shape.end()) *open = 1;
  checkShape(shape);
  if (open != shape.end() && countOf(shape) > 0) *open = x.count() / countOf(shape);
  if (countOf(shape) != x.count()) throw InputError("cannot reshape {} to {}", textOf(x.shape()), textOf(asked));
  return view(x, shape, contiguous(shape));
}

Value unsqueeze(Value x, const Axes& axes) {
  Shape shape = x.shape();
  for (const int64_t axis : sortedAxes(axes, x.rank() + std::ssize(axes))) shape.insert(shape.begin() + axis, 1);
  return reshape(x, shape);
}

Value squeeze(Value x, const Axes& axes) {
  Shape shape = x.shape();
  int64_t removed = 0;
  for (const int64_t axis : sortedAxes(axes, x.rank())) {
    if (x.extent(axis) != 1) throw InputError("cannot squeeze axis {} of {}", axis, textOf(x.shape()));
    shape.erase(shape.begin() + axis - removed++);
  }
  return reshape(x, shape);
}

Value transpose(Value x, const Axes& order) {
  if (std::ssize(sortedAxes(order, x.rank())) != x.rank()) {
    throw InputError("{} is not an order of the axes of {}", textOf(order), textOf(x.shape()));
  }
  const Layout source = contiguous(x.shape());
  Shape shape;
  Layout layout;
  for (const int64_t axis : order) {
    shape.push_back(x.extent(axis));
    layout.strides.push_back(source.strides[x.axis(axis)]);
  }
  return view(x, shape, layout);
}

Value moveAxis(Value x, int64_t from, int64_t to) {
  Axes order(x.rank());
  std::iota(order.begin(), order.end(), 0);
  order.erase(order.begin() + x.axis(from));
  order.insert(order.begin() + x.axis(to), x.axis(from));
  return transpose(x, order);
}

Value broadcast(Value x, const Shape& shape) {
  if (broadcastShape(x.shape(), shape) != shape) {
    throw InputError("cannot broadcast {} to {}", textOf(x.shape()), textOf(shape));
  }
  Layout layout = contiguous(x.shape());
  layout.strides.insert(layout.strides.begin(), shape.size() - layout.strides.size(), 0);
  return view(x, shape, layout);
}

Value full(Builder& builder, const TensorType& type, double value) {
  return broadcast(builder.scalar(type.dtype, value), type.shape);
}

Value fullLike(Value x, DType dtype, double value) {
  const Value all = full(x.builder(), {dtype, x.shape()}, value);
  Ranges& ranges = x.builder().ranges();
  return x.isRanged() ? ranges.withRegion(all, ranges.regionOf(x.id())) : all;
}

Value positionsAlong(Value x, int64_t axis) {
  Layout layout{0, Shape(x.rank())};
  layout.strides[x.axis(axis)] = 1;
  return view(counting(x.builder(), x.size(axis)), x.shape(), layout);
}

Value positions(Builder& builder, const Shape& shape, int64_t axis) {
  axis = checkedAxis(axis, std::ssize(shape));
  Layout layout{0, Shape(shape.size())};
  layout.strides[axis] = 1;
  return view(builder.iota(shape[axis]), shape, layout);
}

Value slice(Value x, int64_t axis, int64_t start, int64_t count, int64_t step) {
  axis = x.axis(axis);
  const int64_t extent = x.extent(axis);
  if (count <= 1) step = 0;
  if (count == 0) start = 0;
  int64_t last = 0;
  const bool fits = count > 0 && start >= 0 && start < extent && !__builtin_mul_overflow(count - 1, step, &last) &&
                    last >= -start && last < extent - start;
  if (count != 0 && !fits) {
    throw InputError("{} elements from position {} do not fit in axis {} of {}", count, start, axis, textOf(x.shape()));
  }
  Shape shape = x.shape();
  Layout layout = contiguous(shape);
  shape[axis] = count;
  layout.offset = start * layout.strides[axis];
  layout.strides[axis] *= step;
  return view(x, shape, layout);
}

std::vector<Value> split(Value x, int64_t axis, int64_t parts) {
  if (parts <= 0 || x.extent(axis) % parts != 0) {
    throw InputError("cannot split axis {} of {} into {} equal parts", axis, textOf(x.shape()), parts);
  }
  const int64_t length = x.extent(axis) / parts;
  std::vector<Value> pieces;
  pieces.reserve(parts);
  for (int64_t part = 0; part < parts; ++part) pieces.push_back(slice(x, axis, part * length, length));
  return pieces;
}

Value concat(const std::vector<Value>& pieces, int64_t axis) {
  if (pieces.empty()) throw InputError("there is nothing to join");
  const Value first = pieces[0];
  axis = first.axis(axis);
  TensorType type = first.type();
  int64_t length = 0;
  std::vector<Value> filled;
  for (const Value piece : pieces) {
    if (piece.rank() == first.rank()) type.shape[axis] = piece.extent(axis);
    if (piece.type() != type) {
      throw InputError("cannot join {} and {} along axis {}", textOf(first.type()), textOf(piece.type()), axis);
    }
    length += piece.extent(axis);
    if (piece.count() > 0) filled.push_back(piece);
  }
  if (const std::optional<Value> cache = first.builder().ranges().cacheOf(first); cache && pieces.size() == 2) {
    const Value start = first.builder().ranges().valueOf(first.size(axis));
    return cachedPart(updated(*cache, pieces[1], axis, start), axis, first.size(axis) + pieces[1].size(axis));
  }
  if (filled.size() == 1) return filled[0];
  if (std::ranges::any_of(filled, [&](Value piece) { return piece.isRanged(axis); })) return concatRanged(filled, axis);
  type.shape[axis] = length;
  return first.builder().add(op::Concat{static_cast<size_t>(axis)}, filled, type);
}

Value pad(Value x, int64_t axis, int64_t before, int64_t after, Value fill) {
  axis = x.axis(axis);
  if (before == 0 && after == 0) return x;
  if (x.isRanged(axis) && std::min(before, after) < 0) throw Unprovable("it crops {}", x.size(axis).text());
  // Cropping may eat into the padding at the other end.
  if (before < -x.extent(axis)) after += std::exchange(before, -x.extent(axis)) + x.extent(axis);
  if (after < -x.extent(axis)) before += std::exchange(after, -x.extent(axis)) + x.extent(axis);
  if (x.extent(axis) + before + after < 0) {
    throw InputError("cannot crop more than all of axis {} of {}", axis, textOf(x.shape()));
  }
  const auto border = [&](int64_t amount) {
    Sizes sizes = x.sizes();
    sizes[axis] = std::max<int64_t>(amount, 0);
    return x.isRanged(axis) ? broadcastTo(reshape(fill, {}), sizes) : broadcast(reshape(fill, {}), boundsOf(sizes));
  };
  const int64_t start = std::max<int64_t>(-before, 0);
  const Value kept = slice(x, axis, start, x.extent(axis) - start + std::min<int64_t>(after, 0));
  return concat({border(before), kept, border(after)}, axis);
}

Value repeatEach(Value x, int64_t axis, int64_t times) {
  axis = x.axis(axis);
  if (times == 1) return x;
  const Value repeated = broadcast(unsqueeze(x, {axis + 1}), spliced(x.shape(), axis, {x.extent(axis), times}));
  return reshape(repeated, spliced(x.shape(), axis, {x.extent(axis) * times}));
}

Value take(Value x, Value indices, int64_t axis) {
  axis = x.axis(axis);
  settleIndices(x, indices, axis);
  const int64_t limit = x.extent(axis);
  const Shape shape = spliced(x.shape(), axis, indices.shape());
  const Layout source = contiguous(x.shape());
  const int64_t stride = source.strides[axis];
  if (std::optional<Layout> progression = progressionOf(indices, limit)) {
    for (int64_t& step : progression->strides) step *= stride;
    return view(x, shape, {progression->offset * stride, spliced(source.strides, axis, progression->strides)});
  }
  const Value spread = view(indices, shape, {0, spliced(Shape(x.rank()), axis, contiguous(indices.shape()).strides)});
  const Layout layout{0, spliced(source.strides, axis, Shape(indices.rank()))};
  return x.builder().add(op::Gather{layout, stride, limit}, {x, spread}, {x.dtype(), shape});
}

Value takeAlong(Value x, Value indices, int64_t axis) {
  axis = x.axis(axis);
  settleIndices(x, indices, axis);
  bool fits = indices.rank() == x.rank();
  for (int64_t other = 0; fits && other < x.rank(); ++other) {
    fits = other == axis || indices.extent(other) <= x.extent(other);
  }
  if (!fits) throw InputError("indices of shape {} do not fit {}", textOf(indices.shape()), textOf(x.shape()));
  Layout layout = contiguous(x.shape());
  const int64_t stride = std::exchange(layout.strides[axis], 0);
  if (const std::optional<Layout> progression = progressionOf(indices, x.extent(axis))) {
    layout.offset = progression->offset * stride;
    for (size_t i = 0; i < layout.strides.size(); ++i) layout.strides[i] += progression->strides[i] * stride;
    return view(x, indices.shape(), layout);
  }
  return x.builder().add(op::Gather{normalised(indices.shape(), layout), stride, x.extent(axis)}, {x, indices},
                         {x.dtype(), indices.shape()});
}

}  // namespace temper
