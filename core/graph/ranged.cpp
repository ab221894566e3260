#include "core/graph/ranged.h"

#include <algorithm>

#include "core/graph/arithmetic.h"

namespace temper {
namespace {

Ranges& rangesOf(Value x) { return x.builder().ranges(); }

Region boundsOn(Value x, int64_t axis) { return boundsAlong(rangesOf(x).regionOf(x.id()), x.shape(), x.axis(axis)); }

Region boundsOff(Value x, int64_t axis) {
  Region region = rangesOf(x).regionOf(x.id());
  for (const Bound& bound : boundsOn(x, axis))
    std::erase_if(region, [&](const Bound& other) { return other.digit == bound.digit; });
  return region;
}

/// The elements at `places` along an axis, or the nearest that the layout has room for.
Value nearestAt(Value x, int64_t axis, Value places) {
  return take(untrimmed(x, axis), clamp(places, 0, static_cast<double>(x.extent(axis) - 1)), axis);
}

/// A vector, to be broadcast along one axis of `beside`.
Value standingAlong(Value vector, Value beside, int64_t axis) {
  Shape shape(beside.rank() - beside.axis(axis), 1);
  shape[0] = vector.count();
  return reshape(vector, shape);
}

}  // namespace

Shape boundsOf(const Sizes& sizes) {
  Shape shape(sizes.size());
  std::ranges::transform(sizes, shape.begin(), &Size::highest);
  return shape;
}

Size trueCountOf(Value mask) {
  const NodeId source = underReshapes(mask.builder().graph(), mask.id());
  const Value count = reduce(ScalarOp::Add, reshape(cast(mask, DType::I32), {-1}), {0}, false);
  return rangesOf(mask).declare({fmt::format("#{}", source), 0, mask.count()}, cast(count, DType::I64));
}

bool dependsOnData(const Size& size) {
  return size.rebuilt([](int64_t) { return false; }, [](const std::string& name) { return name.starts_with('#'); },
                      [](ScalarOp, bool a, bool b) { return a || b; });
}

Value trimmed(Value x, int64_t axis, const Size& size, bool hinted) {
  ensure(size.highest() <= x.extent(axis), "a size must fit its axis");
  if (size.known()) return slice(untrimmed(x, axis), axis, 0, *size.known());
  if (size.lowest() < 0 || size.highest() < 2)
    throw Unprovable("the extent {} runs from {} to {}", size.text(), size.lowest(), size.highest());
  if (size.highest() < x.extent(axis)) x = slice(untrimmed(x, axis), axis, 0, size.highest());
  if (x.count() == 0) return x;
  const Bound bound{digitOf(x.shape(), x.axis(axis)), rangesOf(x).valueOf(size).id()};
  return rangesOf(x).withRegion(x, withBound(rangesOf(x).regionOf(x.id()), bound), hinted);
}

Value untrimmed(Value x, int64_t axis) { return x.isRanged(axis) ? rangesOf(x).withRegion(x, boundsOff(x, axis)) : x; }

Value compacted(Value x, int64_t axis) {
  const Region bounds = boundsOn(x, axis);
  if (bounds.empty() || bounds[0].digit.radix == x.extent(axis)) return x;
  // Each dense position is taken apart by the sizes, and put together by their bounds.
  const int64_t unit = digitOf(x.shape(), x.axis(axis)).place;
  Value rest = x.builder().iota(x.size(axis).highest());
  Value place = x.builder().scalar(DType::I64, 0);
  int64_t step = 1;
  const auto moveDigit = [&](const Size& size, int64_t radix) {
    const Value divisor = rangesOf(x).valueOf(size);
    place = place + apply(ScalarOp::Rem, rest, divisor) * static_cast<double>(step);
    rest = rest / divisor;
    step *= radix;
  };
  for (const Bound& bound : bounds) {
    if (const int64_t below = bound.digit.place / unit / step; below > 1) moveDigit(below, below);
    moveDigit(rangesOf(x).sizeOf(bound), bound.digit.radix);
  }
  return trimmed(nearestAt(x, axis, place + rest * static_cast<double>(step)), axis, x.size(axis));
}

Value withPadding(Value x, int64_t axis, Value fill) {
  if (!x.isRanged(axis)) return x;
  x = compacted(x, axis);
  const Value size = rangesOf(x).valueOf(x.size(axis));
  const Value places = x.builder().iota(x.extent(axis));
  // Padding may never have been computed, and neither is whatever reads it. So the last value is read in its place.
  return select(standingAlong(apply(ScalarOp::Less, places, size), x, axis),
                nearestAt(x, axis, apply(ScalarOp::Min, places, size - 1)), fill);
}

Value counting(Builder& builder, const Size& count) { return trimmed(builder.iota(count.highest()), 0, count); }

Value shapeValue(Builder& builder, const Sizes& sizes) {
  if (std::ranges::all_of(sizes, [](const Size& size) { return size.known().has_value(); }))
    return builder.integers(boundsOf(sizes));
  std::vector<Value> pieces;
  for (const Size& size : sizes) pieces.push_back(reshape(builder.ranges().valueOf(size), {1}));
  return concat(pieces, 0);
}

Sizes broadcastSizes(const Sizes& a, const Sizes& b) {
  Sizes result = a.size() >= b.size() ? a : b;
  const Sizes& other = a.size() >= b.size() ? b : a;
  for (size_t i = 0; i < other.size(); ++i) {
    Size& size = result[result.size() - other.size() + i];
    if (size == 1) size = other[i];
    if (size == other[i] || other[i] == 1) continue;
    if (size.known() && other[i].known()) throw InputError("cannot broadcast {} with {}", textOf(a), textOf(b));
    throw Unprovable("it broadcasts {} with {}", textOf(a), textOf(b));
  }
  return result;
}

Value broadcastTo(Value x, const Sizes& sizes) {
  const Sizes own = x.sizes();
  if (broadcastSizes(own, sizes) != sizes) throw InputError("cannot broadcast {} to {}", textOf(own), textOf(sizes));
  x = broadcast(x, boundsOf(sizes));
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (x.size(axis) != sizes[axis]) x = trimmed(x, axis, sizes[axis]);
  }
  return x;
}

Value sliceOf(Value x, int64_t axis, const Size& start, const Size& count) {
  if (start == 0 && count == x.size(axis)) return x;
  x = compacted(x, axis);
  if (start.known()) return trimmed(slice(untrimmed(x, axis), axis, *start.known(), count.highest()), axis, count);
  return trimmed(nearestAt(x, axis, x.builder().iota(count.highest()) + rangesOf(x).valueOf(start)), axis, count);
}

Value concatRanged(const std::vector<Value>& pieces, int64_t axis) {
  Size total;
  for (const Value piece : pieces) total = total + piece.size(axis);
  const Value places = pieces[0].builder().iota(total.highest());
  std::optional<Value> joined;
  Size start;
  for (const Value piece : pieces) {
    const Value own = places - rangesOf(piece).valueOf(start);
    const Value spread = nearestAt(compacted(piece, axis), axis, own);
    joined = joined ? select(standingAlong(apply(ScalarOp::Less, own, 0), piece, axis), *joined, spread) : spread;
    start = start + piece.size(axis);
  }
  return trimmed(joined.value(), axis, total);
}

Value updated(Value state, Value values, int64_t axis, Value start) {
  TensorType type = values.type();
  if (values.rank() == state.rank()) type.shape[state.axis(axis)] = state.extent(axis);
  if (type != state.type() || values.extent(axis) > state.extent(axis))
    throw InputError("cannot write {} into a cache of {}", textOf(values.type()), textOf(state.type()));
  return state.builder().add(op::Update{static_cast<size_t>(state.axis(axis))}, {state, compacted(values, axis), start},
                             type);
}

Value cachedPart(Value state, int64_t axis, const Size& length) {
  // Attention is told the length itself, and a hint would come between it and the cache's own type.
  const Value part = trimmed(state, axis, length, false);
  rangesOf(state).declareCache(part, state);
  return part;
}

}  // namespace temper
