#include "core/graph/ranged.h"
#include "core/graph/selection.h"
#include "core/import/operators/registry.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// Up to this many comparisons, an element looks for its update itself.
constexpr int64_t kMaxSearch = int64_t{1} << 24;

/// Counts negative indices from the end. Going through a table also checks their range.
Value checkedIndices(Value indices, const Size& limit) { return take(counting(indices.builder(), limit), indices, 0); }

/// Turns the coordinates along the last axis of `indices` into row-major positions in a block of these sizes. With
/// `padded`, they are those in its layout.
Value positionsIn(Value indices, const Sizes& sizes, bool padded = false) {
  const auto coordinate = [&](int64_t axis) { return squeeze(slice(indices, -1, axis, 1), {-1}); };
  Value position = checkedIndices(coordinate(0), sizes[0]);
  for (int64_t axis = 1; axis < std::ssize(sizes); ++axis) {
    position = position * indices.builder().ranges().valueOf(padded ? sizes[axis].highest() : sizes[axis]);
    position = position + checkedIndices(coordinate(axis), sizes[axis]);
  }
  return position;
}

Sizes sizesBetween(Value x, int64_t first, int64_t last) {
  const Sizes sizes = x.sizes();
  return {sizes.begin() + first, sizes.begin() + last};
}

Shape extentsOf(Value x, int64_t first, int64_t last) { return boundsOf(sizesBetween(x, first, last)); }

Value gatherNd(Call& call) {
  const Value data = call.input(0);
  const Value indices = call.input(1);
  const int64_t batch = bounded(call.integer("batch_dims", 0), "batch_dims", 0, indices.rank() - 1);
  const int64_t end = batch + bounded(indices.extent(-1), "the length of an index", 1, data.rank() - batch);
  if (extentsOf(data, 0, batch) != extentsOf(indices, 0, batch)) {
    throw InputError("indices of shape {} do not fit {}", textOf(indices.shape()), textOf(data.shape()));
  }
  const Shape block = extentsOf(data, batch, end);
  Value rows = positionsIn(indices, sizesBetween(data, batch, end));
  if (batch > 0) {
    if (data.isRanged() || indices.isRanged()) throw Unprovable("it has batch_dims");
    const Value grouped = flatten(rows, batch);
    rows = reshape(grouped + positions(call.builder(), grouped.shape(), 0) * static_cast<double>(countOf(block)),
                   rows.shape());
  }
  Shape table = extentsOf(data, end, data.rank());
  table.insert(table.begin(), countOf(extentsOf(data, 0, end)));
  return take(reshape(data, table), rows, 0);
}

/// Of the true elements of a tensor, over its whole layout.
Value runningCountOf(Value mask) {
  for (int64_t axis = 0; axis < mask.rank(); ++axis)
    mask = withPadding(mask, axis, mask.builder().scalar(DType::Bool, 0));
  return cumulative(ScalarOp::Add, cast(reshape(mask, {-1}), DType::I32));
}

Value scatter(ScalarOp op, Value data, Value places, Value updates) {
  return data.builder().add(op::Scatter{op}, {data, places, updates}, data.type());
}

/// For each of `count` rows, the number of the last update that is meant for it, or -1.
Value lastUpdates(Value places, int64_t count) {
  Builder& builder = places.builder();
  const Value numbers = counting(builder, places.size(0));
  const Value none = builder.scalar(DType::I64, -1);
  if (!places.isRanged() && (places.isConstant() || countOf({count, places.count()}) > kMaxSearch)) {
    return scatter(ScalarOp::Cast, broadcast(none, {count}), places, numbers);
  }
  const Value meant = apply(ScalarOp::Equal, unsqueeze(builder.iota(count), {1}), places);
  return reduce(ScalarOp::Max, select(meant, numbers, none), {1}, false);
}

/// For each of `count` rows, the sum of the updates that are meant for it, as a matmul with their one-hot places. An
/// update that is not finite would spoil every row there, so those are counted apart.
Value summedUpdates(Value places, Value updates, int64_t count) {
  Builder& builder = places.builder();
  const DType type = updates.dtype();
  const Value meant = cast(apply(ScalarOp::Equal, unsqueeze(builder.iota(count), {1}), places), type);
  const Value zero = builder.scalar(type, 0);
  Value sum = matmul(meant, select(apply(ScalarOp::Less, abs(updates), INFINITY), updates, zero));
  for (const double infinity : {INFINITY, -INFINITY}) {
    const Value below =
        infinity > 0 ? apply(ScalarOp::Less, updates, infinity) : apply(ScalarOp::Less, infinity, updates);
    const Value reached = apply(ScalarOp::Less, 0, matmul(meant, cast(logicalNot(below), type)));
    sum = sum + select(reached, builder.scalar(type, infinity), zero);
  }
  return sum;
}

/// Puts the rows of `updates` at `places` in the matrix `data`. Replacing is written as a gather, which kernels can do.
Value scatterRows(Call& call, Value data, Value places, Value updates) {
  static const std::map<std::string, ScalarOp> reductions{
      {"add", ScalarOp::Add}, {"mul", ScalarOp::Mul}, {"min", ScalarOp::Min}, {"max", ScalarOp::Max}};
  const std::string reduction = call.choice("reduction", {"none", "add", "mul", "min", "max"});
  if (updates.dtype() != data.dtype())
    throw InputError("cannot put {} into {}", nameOf(updates.dtype()), nameOf(data.dtype()));
  places = compacted(reshape(places, {places.count()}), 0);
  updates = compacted(reshape(updates, {places.count(), data.extent(1)}), 0);
  if (updates.count() == 0) return data;
  // `places` are positions in the layout, and each row's result depends on no other row of the data.
  const Region region = call.builder().ranges().regionOf(data.id());
  const auto likeData = [&](Value rows) {
    return region.empty() ? rows : call.builder().ranges().withRegion(rows, region);
  };
  const bool searchable =
      places.isRanged() || (!updates.isConstant() && countOf({data.extent(0), places.count()}) <= kMaxSearch);
  if (reduction == "add" && isFloat(data.dtype()) && searchable)
    return data + likeData(summedUpdates(places, updates, data.extent(0)));
  if (reduction != "none") {
    const Value starts = unsqueeze(places, {1}) * static_cast<double>(data.extent(1));
    return scatter(reductions.at(reduction), data, starts + call.builder().iota(data.extent(1)), updates);
  }
  const Value source = lastUpdates(places, data.extent(0));
  const Value untouched = unsqueeze(apply(ScalarOp::Less, source, 0), {1});
  return select(likeData(broadcast(untouched, data.shape())), data,
                likeData(take(updates, apply(ScalarOp::Max, source, 0), 0)));
}

/// `data[mask] = updates`, if the indices are a NonZero's own. Each element then knows its update by a running count.
std::optional<Value> scatterAtNonZero(Call& call, Value data, Value indices) {
  const Graph& graph = call.builder().graph();
  const Node node = graph.nodes[indices.id()];
  const std::optional<Value> mask =
      viewOf(node) ? call.builder().ranges().maskOf({call.builder(), node.operands[0]}) : std::nullopt;
  if (!mask || call.choice("reduction", {"none", "add", "mul", "min", "max"}) != "none" || mask->rank() > data.rank() ||
      indices.shape() != Shape{mask->count(), mask->rank()} ||
      *viewOf(node) != Layout{0, {1, mask->rank() > 1 ? mask->count() : 0}} ||
      mask->sizes() != sizesBetween(data, 0, mask->rank())) {
    return {};
  }
  const Value updates = call.input(2);
  Shape shape = mask->shape();
  shape.resize(data.rank(), 1);
  if (const Value source(call.builder(), underViews(graph, updates.id())); source.count() == 1)
    return select(reshape(*mask, shape), reshape(source, {}), data);
  const Value ranks = reshape(apply(ScalarOp::Max, runningCountOf(*mask) - 1, 0), mask->shape());
  const Value places = call.builder().ranges().withRegion(ranks, call.builder().ranges().regionOf(mask->id()));
  return select(reshape(*mask, shape), take(updates, places, 0), data);
}

Value scatterNd(Call& call) {
  const Value data = call.input(0);
  const Value indices = call.input(1);
  const int64_t depth = bounded(indices.extent(-1), "the length of an index", 1, data.rank());
  if (const std::optional<Value> masked = scatterAtNonZero(call, data, indices)) return *masked;
  const Value places = positionsIn(indices, sizesBetween(data, 0, depth), true);
  return reshape(scatterRows(call, flatten(data, depth), places, call.input(2)), data.shape());
}

Value scatterElements(Call& call) {
  const Value data = call.input(0);
  const Value indices = call.input(1);
  const int64_t axis = data.axis(call.integer("axis", 0));
  // PyTorch's index_add spreads one index over each whole row.
  const Layout* spread = viewOf(call.builder().graph().nodes[indices.id()]);
  if (axis == 0 && data.rank() == 2 && indices.rank() == 2 && indices.size(1) == data.size(1) && spread &&
      spread->strides[1] == 0)
    return scatterRows(call, data, positionsIn(slice(indices, 1, 0, 1), {data.size(0)}), call.input(2));
  Value numbers = reshape(call.builder().iota(data.count()), data.shape());
  if (data.isRanged())
    numbers = call.builder().ranges().withRegion(numbers, call.builder().ranges().regionOf(data.id()));
  const Value places = takeAlong(numbers, indices, axis);
  return reshape(scatterRows(call, flatten(data, data.rank()), places, call.input(2)), data.shape());
}

/// Each element of the cache works out which update, if any, replaces it.
Value tensorScatter(Call& call) {
  const Value cache = call.input(0);
  const Value update = withRank(call.input(1), cache.rank(), "the update");
  const int64_t axis = cache.axis(call.integer("axis", -2));
  const auto capacity = static_cast<double>(cache.extent(axis));
  const auto length = static_cast<double>(bounded(update.extent(axis), "the update's length", 1, cache.extent(axis)));
  Value source = alongAxis(call.builder().iota(cache.extent(axis)), cache, axis);
  if (const std::optional<Value> starts = call.optionalInput(2)) source = source - alongAxis(*starts, cache, 0);
  if (call.choice("mode", {"linear", "circular"}) == "circular") {
    source = apply(ScalarOp::Rem, apply(ScalarOp::Rem, source, capacity) + capacity, capacity);
  }
  const Value nearest = clamp(source, 0, length - 1);
  const Value written = apply(ScalarOp::Equal, source, nearest);
  return select(written, takeAlong(update, broadcast(nearest, cache.shape()), axis), cache);
}

Value oneHot(Call& call) {
  const int64_t depth = bounded(call.integerInput(1), "the depth", 1);
  const int64_t axis = call.integer("axis", -1);
  const Value indices = unsqueeze(cast(call.input(0), DType::I64), {axis});
  const Value wrapped = indices + static_cast<double>(depth);
  const Value chosen = select(apply(ScalarOp::Less, indices, 0), wrapped, indices);
  Shape shape = indices.shape();
  shape[indices.axis(axis)] = depth;
  const std::vector<Value> values = split(reshape(call.input(2), {2}), 0, 2);
  return select(apply(ScalarOp::Equal, positions(call.builder(), shape, axis), chosen), values[1], values[0]);
}

std::vector<int64_t> nonZeroPositions(const Tensor& tensor) {
  const std::vector<double> values = tensor.doubles();
  std::vector<int64_t> found;
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    if (values[i] != 0) found.push_back(i);
  }
  return found;
}

Value nonZero(Call& call) {
  const Shape shape = call.input(0).rank() == 0 ? Shape{1} : call.input(0).shape();
  Shape strides(shape.size());
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis)
    strides[axis] = countOf({shape.begin() + axis + 1, shape.end()});
  Builder& builder = call.builder();
  const auto coordinatesOf = [&](Value found) {
    const Value quotients = found / unsqueeze(builder.integers(strides), {1});
    return apply(ScalarOp::Rem, quotients, unsqueeze(builder.integers(shape), {1}));
  };
  Value mask = cast(call.input(0), DType::Bool);
  if (!call.forms().countsAtRunTime || (mask.isConstant() && !mask.isRanged()) || mask.count() < 2)
    return coordinatesOf(builder.integers(nonZeroPositions(call.constantInput(0))));
  for (int64_t axis = 0; axis < mask.rank(); ++axis) mask = compacted(mask, axis);
  const Size count = trueCountOf(mask);
  const Value coordinates = coordinatesOf(trimmed(positionsCounted(runningCountOf(mask), mask.count()), 0, count));
  builder.ranges().declareNonZero(coordinates, mask);
  return coordinates;
}

Value compress(Call& call) {
  const Value x = call.has("axis") ? call.input(0) : reshape(call.input(0), {call.input(0).count()});
  return take(x, call.builder().integers(nonZeroPositions(call.constantInput(1))), call.integer("axis", 0));
}

}  // namespace

void addIndexingOperators(Operators& operators) {
  operators["Gather"] = [](Call& call) { return take(call.input(0), call.input(1), call.integer("axis", 0)); };
  operators["GatherElements"] = [](Call& call) {
    return takeAlong(call.input(0), call.input(1), call.integer("axis", 0));
  };
  operators["GatherND"] = gatherNd;
  operators["ScatterND"] = scatterNd;
  operators["ScatterElements"] = operators["Scatter"] = scatterElements;
  operators["TensorScatter"] = tensorScatter;
  operators["OneHot"] = oneHot;
  operators["NonZero"] = nonZero;
  operators["Compress"] = compress;
}

}  // namespace temper
