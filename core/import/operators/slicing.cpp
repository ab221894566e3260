#include <numeric>

#include "core/graph/ranged.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

Axes firstAxes(size_t count) {
  Axes axes(count);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

Value sliceAxis(Value x, int64_t axis, int64_t start, int64_t end, int64_t step) {
  if (step == 0) throw InputError("a step must not be 0");
  const int64_t extent = x.extent(axis);
  if (extent == 0) return x;
  step = std::clamp(step, -extent, extent);
  if (start < 0) start += extent;
  if (end < 0) end += extent;
  start = std::clamp<int64_t>(start, 0, step > 0 ? extent : extent - 1);
  end = step > 0 ? std::clamp<int64_t>(end, 0, extent) : std::clamp<int64_t>(end, -1, extent - 1);
  const int64_t distance = std::max<int64_t>(step > 0 ? end - start : start - end, 0);
  return slice(x, axis, start, ceilDiv(distance, std::abs(step)), step);
}

/// Where the axis, the start or the end is given at run time.
Value sliceRanged(Value x, int64_t axis, const Size& start, const Size& end, int64_t step) {
  const Size extent = x.size(axis);
  if (step == -1 && (start == -1 || (start - extent).lowest() >= -1) && (end + extent).highest() < 0)
    return take(x, x.builder().ranges().valueOf(extent - 1) - counting(x.builder(), extent), axis);
  const auto placeOf = [&](const Size& place) {
    if (step < 1 || (place.lowest() < 0 && place.highest() >= 0))
      throw Unprovable("it slices {} from {} to {} in steps of {}", extent.text(), start.text(), end.text(), step);
    return place.lowest() < 0 ? greaterOf(place + extent, 0) : lesserOf(place, extent);
  };
  const Size first = placeOf(start);
  const Size length = greaterOf(placeOf(end) - first, 0);
  if (step == 1) return sliceOf(x, axis, first, length);
  const std::optional<Size> count = quotientOf(length + bounded(step, "a step") - 1, step);
  if (!count) throw Unprovable("it may slice nothing of {}", extent.text());
  return take(x, counting(x.builder(), *count) * static_cast<double>(step) + x.builder().ranges().valueOf(first), axis);
}

Value sliceAxes(Call& call) {
  Value x = call.input(0);
  const auto starts = call.sizesFrom("starts", 1);
  const auto ends = call.sizesFrom("ends", 2);
  if (!starts || !ends) throw InputError("the starts or the ends are missing");
  const Axes axes = call.integersFrom("axes", 3).value_or(firstAxes(starts->size()));
  const auto steps = call.integersFrom("steps", 4).value_or(Call::Integers(axes.size(), 1));
  if (starts->size() != axes.size() || ends->size() != axes.size() || steps.size() != axes.size()) {
    throw InputError("the starts, ends, axes and steps differ in length");
  }
  sortedAxes(axes, x.rank());
  for (size_t i = 0; i < axes.size(); ++i) {
    const std::optional<int64_t> start = (*starts)[i].known();
    const std::optional<int64_t> end = (*ends)[i].known();
    x = start && end && !x.isRanged(axes[i]) ? sliceAxis(x, axes[i], *start, *end, steps[i])
                                             : sliceRanged(x, axes[i], (*starts)[i], (*ends)[i], steps[i]);
  }
  return x;
}

std::vector<Value> cut(Value x, int64_t axis, const Shape& lengths) {
  if (x.isRanged(axis)) throw Unprovable("it cuts {} into parts of fixed lengths", x.size(axis).text());
  std::vector<Value> pieces;
  int64_t start = 0;
  for (const int64_t length : lengths) {
    pieces.push_back(slice(x, axis, start, length));
    start += length;
  }
  if (start != x.extent(axis)) throw InputError("the parts add up to {}, but the axis has {}", start, x.extent(axis));
  return pieces;
}

/// `parts` lengths of `each`, but for the last, which takes what is left.
Shape lengthsOf(int64_t extent, int64_t parts, int64_t each) {
  Shape lengths(bounded(parts, "the number of parts", 0, Sequence::kMaxLength), each);
  if (parts > 0) lengths.back() = extent - (parts - 1) * each;
  return lengths;
}

Results splitAxis(Call& call) {
  const Value x = call.input(0);
  const int64_t axis = call.integer("axis", 0);
  const Shape given = call.integersFrom("split", 1).value_or(Shape());
  const int64_t parts = bounded(call.integer("num_outputs", call.outputCount()), "num_outputs", 1);
  return cut(x, axis, given.empty() ? lengthsOf(x.extent(axis), parts, ceilDiv(x.extent(axis), parts)) : given);
}

/// Pads with elements of the axis itself.
Value padFromInside(Value x, int64_t axis, int64_t before, int64_t after, const std::string& mode) {
  if (x.isRanged(axis) && (before != 0 || after != 0))
    throw Unprovable("it pads {} in the mode \"{}\"", x.size(axis).text(), mode);
  const Value unused = x.builder().scalar(x.dtype(), 0);
  x = pad(x, axis, std::min<int64_t>(before, 0), std::min<int64_t>(after, 0), unused);
  const int64_t extent = x.extent(axis);
  const auto border = [&](int64_t first, int64_t count) {
    if (count <= 0) return slice(x, axis, 0, 0);
    if (extent == 0) throw InputError("an empty axis has nothing to pad with");
    const Value places = x.builder().iota(count) + static_cast<double>(first);
    const auto last = static_cast<double>(extent - 1);
    if (mode == "edge" || extent == 1) return take(x, clamp(places, 0, last), axis);
    if (mode == "wrap") return take(x, apply(ScalarOp::Rem, places, last + 1), axis);
    return take(x, last - abs(apply(ScalarOp::Rem, abs(places), 2 * last) - last), axis);
  };
  return concat({border(-before, before), x, border(extent, after)}, axis);
}

Value padAxes(Call& call) {
  Value x = call.input(0);
  const std::string mode = call.choice("mode", {"constant", "reflect", "edge", "wrap"});
  const Shape pads = call.integersFrom("pads", 1).value_or(Shape());
  const std::optional<Value> given = call.optionalInput(2);
  const Value fill = given && given->count() > 0 ? *given : x.builder().scalar(x.dtype(), call.floating("value", 0));
  const Axes axes = call.integersFrom("axes", 3).value_or(firstAxes(x.rank()));
  if (pads.size() != 2 * axes.size())
    throw InputError("{} axes need {} pads, not {}", axes.size(), 2 * axes.size(), pads.size());
  sortedAxes(axes, x.rank());
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t before = bounded(pads[i], "a pad");
    const int64_t after = bounded(pads[axes.size() + i], "a pad");
    x = mode == "constant" ? pad(x, axes[i], before, after, fill) : padFromInside(x, axes[i], before, after, mode);
  }
  return x;
}

Sequence splitToSequence(Call& call) {
  const Value x = call.input(0);
  const int64_t axis = call.integer("axis", 0);
  const bool keepAxis = call.flag("keepdims", true);
  const std::optional<Value> given = call.optionalInput(1);
  if (given && given->rank() > 0) return {cut(x, axis, call.integersInput(1))};
  const int64_t each = given ? bounded(call.integerInput(1), "the length of a part", 1) : 1;
  std::vector<Value> pieces = cut(x, axis, lengthsOf(x.extent(axis), ceilDiv(x.extent(axis), each), each));
  if (!given && !keepAxis) {
    for (Value& piece : pieces) piece = squeeze(piece, {axis});
  }
  return {pieces};
}

/// `last` is the highest position allowed in a sequence of `size`.
int64_t positionIn(int64_t position, int64_t size, int64_t last) {
  return bounded(position, "the position in the sequence", -size, last) < 0 ? position + size : position;
}

Value sequenceAt(Call& call) {
  const std::vector<Value> values = call.sequenceInput(0);
  return values[positionIn(call.integerInput(1), std::ssize(values), std::ssize(values) - 1)];
}

Sequence sequenceInsert(Call& call) {
  std::vector<Value> values = call.sequenceInput(0);
  const int64_t size = std::ssize(values);
  values.insert(values.begin() + (call.optionalInput(2) ? positionIn(call.integerInput(2), size, size) : size),
                call.input(1));
  return {values};
}

Value concatFromSequence(Call& call) {
  std::vector<Value> values = call.sequenceInput(0);
  const int64_t axis = call.integer("axis");
  if (call.flag("new_axis")) {
    for (Value& value : values) value = unsqueeze(value, {axis});
  }
  return concat(values, axis);
}

}  // namespace

void addSlicingOperators(Operators& operators) {
  operators["Slice"] = sliceAxes;
  operators["Split"] = splitAxis;
  operators["Concat"] = [](Call& call) { return concat(call.inputs(), call.integer("axis")); };
  operators["Pad"] = padAxes;
  operators["SplitToSequence"] = splitToSequence;
  operators["SequenceConstruct"] = [](Call& call) { return Sequence{call.inputs()}; };
  operators["SequenceEmpty"] = [](Call& call) {
    call.ignore({"dtype"});
    return Sequence{};
  };
  operators["SequenceAt"] = sequenceAt;
  operators["SequenceInsert"] = sequenceInsert;
  operators["SequenceLength"] = [](Call& call) {
    return call.builder().scalar(DType::I64, static_cast<double>(call.sequenceInput(0).size()));
  };
  operators["ConcatFromSequence"] = concatFromSequence;
}

}  // namespace temper
