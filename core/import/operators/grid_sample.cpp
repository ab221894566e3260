#include "core/import/operators/registry.h"

namespace temper {
namespace {

struct GridSampling {
  enum class Padding : uint8_t { Zeros, Border, Reflection };

  int64_t taps = 2;  ///< Along each axis: 1 for nearest, 2 for linear and 4 for cubic.
  Padding padding = Padding::Zeros;
  bool alignsCorners = false;
};

/// The elements of the input that each point reads, along the last axis.
struct Taps {
  Value index;
  Value weight;
  Value inside;
};

GridSampling gridSamplingOf(Call& call) {
  using enum GridSampling::Padding;
  // Opset 20 dropped the "bi".
  const std::string mode = call.choice("mode", {"linear", "bilinear", "nearest", "cubic", "bicubic"});
  const std::string padding = call.choice("padding_mode", {"zeros", "border", "reflection"});
  return {.taps = mode == "nearest"         ? 1
                  : mode.ends_with("cubic") ? 4
                                            : 2,
          .padding = padding == "zeros"    ? Zeros
                     : padding == "border" ? Border
                                           : Reflection,
          .alignsCorners = call.flag("align_corners")};
}

/// Keys' cubic convolution, with the coefficient that PyTorch and ONNX use.
Value cubicWeight(Value distance) {
  constexpr double kA = -0.75;
  const Value near = (distance * (kA + 2) - (kA + 3)) * distance * distance + 1;
  const Value far = (((distance - 5) * distance + 8) * distance - 4) * kA;
  return select(apply(ScalarOp::LessEqual, distance, 1), near, far);
}

/// `coordinate` runs from -1 to 1 over the axis, and has a last axis of 1.
Taps tapsAlong(Value coordinate, int64_t extent, const GridSampling& sampling) {
  Builder& builder = coordinate.builder();
  const auto last = static_cast<double>(extent - 1);
  const Value place =
      sampling.alignsCorners ? (coordinate + 1) * (last / 2) : (coordinate + 1) * ((last + 1) / 2) - 0.5;
  const int64_t before = sampling.taps / 2 - 1;
  const Value offsets = cast(builder.iota(sampling.taps), place.dtype()) - static_cast<double>(before);
  Value tap = sampling.taps == 1 ? apply(ScalarOp::Round, place) : apply(ScalarOp::Floor, place) + offsets;
  const Value distance = abs(tap - place);
  const Value weight = sampling.taps == 1   ? full(builder, tap.type(), 1)
                       : sampling.taps == 2 ? 1 - distance
                                            : cubicWeight(distance);
  const Value inside =
      sampling.padding == GridSampling::Padding::Zeros
          ? logicalNot(apply(ScalarOp::Or, apply(ScalarOp::Less, tap, 0), apply(ScalarOp::Less, last, tap)))
          : full(builder, {DType::Bool, tap.shape()}, 1);
  if (sampling.padding == GridSampling::Padding::Reflection && extent > 1) {
    // The mirror stands in the middle of the last element if corners are aligned, and otherwise at its edge.
    const double period = sampling.alignsCorners ? 2 * last : 2 * last + 2;
    const Value phase = tap - apply(ScalarOp::Floor, tap / period) * period;
    tap = apply(ScalarOp::Min, phase, (sampling.alignsCorners ? period : period - 1) - phase);
  }
  // The second clamp is for NaN, which passes the first.
  return {clamp(cast(clamp(tap, 0, last), DType::I64), 0, last), weight, inside};
}

/// Every pair of a tap so far and one along a further axis.
Taps crossed(const Taps& outer, const Taps& inner, int64_t innerExtent) {
  const auto pairs = [](ScalarOp op, Value first, Value second) {
    return reshape(apply(op, unsqueeze(first, {-1}), unsqueeze(second, {-2})),
                   {first.extent(0), 1, first.extent(2), first.extent(3) * second.extent(3)});
  };
  return {pairs(ScalarOp::Add, outer.index * static_cast<double>(innerExtent), inner.index),
          pairs(ScalarOp::Mul, outer.weight, inner.weight), pairs(ScalarOp::And, outer.inside, inner.inside)};
}

Value gridSample(Call& call) {
  const GridSampling sampling = gridSamplingOf(call);
  const Value x = call.input(0);
  const Value grid = withRank(call.input(1), x.rank(), "the grid");
  const int64_t axes = x.rank() - 2;
  if (axes < 1 || x.count() == 0 || grid.extent(-1) != axes || grid.extent(0) != x.extent(0))
    throw InputError("a grid of {} does not fit an input of {}", textOf(grid.shape()), textOf(x.shape()));
  if (!isFloat(x.dtype()) || !isFloat(grid.dtype())) throw InputError("only floating-point values can be sampled");
  const int64_t batch = x.extent(0);
  const int64_t channels = x.extent(1);
  const int64_t points = grid.count() / (batch * axes);
  const DType working = x.dtype() == DType::F64 ? DType::F64 : DType::F32;
  const Value coordinates = reshape(cast(grid, working), {batch, 1, points, axes});
  // The grid lists the innermost axis first.
  const auto along = [&](int64_t axis) {
    return tapsAlong(slice(coordinates, -1, axes - 1 - axis, 1), x.extent(2 + axis), sampling);
  };
  Taps taps = along(0);
  for (int64_t axis = 1; axis < axes; ++axis) taps = crossed(taps, along(axis), x.extent(2 + axis));

  const int64_t count = taps.index.extent(-1);
  const Value indices = broadcast(reshape(taps.index, {batch, 1, points * count}), {batch, channels, points * count});
  const Value read =
      reshape(takeAlong(reshape(x, {batch, channels, -1}), indices, 2), {batch, channels, points, count});
  const Value terms = select(taps.inside, cast(read, working) * taps.weight, call.builder().scalar(working, 0));
  Shape shape = grid.shape();
  shape.pop_back();
  shape.insert(shape.begin() + 1, channels);
  return cast(reshape(reduce(ScalarOp::Add, terms, {-1}), shape), x.dtype());
}

}  // namespace

void addGridSampleOperators(Operators& operators) { operators["GridSample"] = gridSample; }

}  // namespace temper
