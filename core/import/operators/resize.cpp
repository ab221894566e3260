#include <cmath>
#include <numeric>

#include "core/import/operators/registry.h"

namespace temper {
namespace {

/// The most weights in the table of one axis.
constexpr double kMaxTaps = 1 << 22;

struct Method {
  std::string mode;
  std::string coordinates;
  std::string rounding;
  double cubicCoefficient = 0;
  bool excludeOutside = false;
  bool antialias = false;
};

struct Stretch {
  int64_t axis = 0;
  int64_t from = 0;
  int64_t to = 0;
  double scale = 1;
};

/// The place in the input that an element of the output stands for.
double sourceOf(double place, const Stretch& stretch, const std::string& coordinates) {
  const auto from = static_cast<double>(stretch.from);
  const double length = from * stretch.scale;
  if (coordinates == "asymmetric") return place / stretch.scale;
  if (coordinates == "align_corners")
    return stretch.to == 1 ? 0 : place * (from - 1) / (static_cast<double>(stretch.to) - 1);
  if (coordinates == "tf_half_pixel_for_nn") return (place + 0.5) / stretch.scale;
  if (coordinates == "pytorch_half_pixel" && stretch.to == 1) return 0;
  const double offset =
      coordinates == "half_pixel_symmetric" ? from / 2 * (1 - static_cast<double>(stretch.to) / length) : 0;
  return offset + (place + 0.5) / stretch.scale - 0.5;
}

double nearestTo(double source, const std::string& rounding) {
  // Runtimes compute this in float32, so a place that misses a tie only by float64's error is the tie.
  source = static_cast<float>(source);
  if (rounding == "floor") return std::floor(source);
  if (rounding == "ceil") return std::ceil(source);
  return rounding == "round_prefer_ceil" ? std::floor(source + 0.5) : std::ceil(source - 0.5);
}

double weightAt(double distance, const Method& method) {
  const double a = method.cubicCoefficient;
  if (method.mode == "linear") return std::max(1 - distance, 0.0);
  if (distance <= 1) return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
  return distance < 2 ? ((distance - 5) * distance + 8) * distance * a - 4 * a : 0;
}

Value resizeAxis(Value x, const Stretch& stretch, const Method& method) {
  if (stretch.scale == 1 && stretch.from == stretch.to) return x;
  if (stretch.to == 0) return slice(x, stretch.axis, 0, 0);
  const bool nearest = method.mode == "nearest";
  const double squash = method.antialias ? std::min(stretch.scale, 1.0) : 1;
  const double reach = std::ceil((method.mode == "cubic" ? 2 : 1) / squash);
  if (stretch.from == 0 || !(2 * reach * static_cast<double>(stretch.to) <= kMaxTaps)) {
    throw InputError("cannot resize an axis of {} elements to {}", stretch.from, stretch.to);
  }
  const int64_t taps = nearest ? 1 : 2 * static_cast<int64_t>(reach);
  std::vector<double> indices;
  std::vector<double> weights;
  for (int64_t place = 0; place < stretch.to; ++place) {
    const double source = sourceOf(static_cast<double>(place), stretch, method.coordinates);
    const double first = nearest ? nearestTo(source, method.rounding) : std::floor(source) - reach + 1;
    for (int64_t tap = 0; tap < taps; ++tap) {
      const double index = first + static_cast<double>(tap);
      indices.push_back(std::clamp(index, 0.0, static_cast<double>(stretch.from - 1)));
      weights.push_back(
          method.excludeOutside && indices.back() != index ? 0 : weightAt(std::abs(index - source) * squash, method));
    }
    const std::span row = std::span(weights).last(taps);
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& weight : row) weight /= total;
  }
  Builder& builder = x.builder();
  const Value picked =
      take(x, builder.constant(Tensor::fromDoubles({DType::I64, {stretch.to, taps}}, indices)), stretch.axis);
  if (nearest) return squeeze(picked, {stretch.axis + 1});
  if (!isFloat(x.dtype())) throw InputError("{} can be resized only in nearest mode", nameOf(x.dtype()));
  Shape shape(picked.rank() - stretch.axis, 1);
  shape[0] = stretch.to;
  shape[1] = taps;
  return reduce(ScalarOp::Add, picked * builder.constant(Tensor::fromDoubles({x.dtype(), shape}, weights)),
                {stretch.axis + 1}, false);
}

std::vector<Stretch> stretchesOf(Call& call, Value x) {
  const Axes axes = call.integers("axes", axesFrom(x, 0));
  sortedAxes(axes, x.rank());
  const auto given = [&](size_t input) { return call.optionalInput(input) && call.input(input).count() > 0; };
  const bool scaled = given(2);
  if (scaled == given(3)) throw InputError("either the scales or the sizes must be given");
  const std::vector<double> values = call.constantInput(scaled ? 2 : 3).doubles();
  if (values.size() != axes.size())
    throw InputError("{} axes cannot take {} scales or sizes", axes.size(), values.size());
  const std::string policy = call.choice("keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"});

  std::vector<double> scales = values;
  for (size_t i = 0; !scaled && i < axes.size(); ++i)
    scales[i] /= static_cast<double>(std::max<int64_t>(x.extent(axes[i]), 1));
  const bool keepsAspect = !scaled && policy != "stretch";
  if (keepsAspect)
    scales.assign(scales.size(), policy == "not_larger" ? std::ranges::min(scales) : std::ranges::max(scales));
  std::vector<Stretch> stretches;
  for (size_t i = 0; i < axes.size(); ++i) {
    const double length = scales[i] * static_cast<double>(x.extent(axes[i]));
    if (!(scales[i] >= 0 && length <= kMaxElements)) throw InputError("{} is not a valid scale or size", values[i]);
    const double to = scaled ? std::floor(static_cast<float>(length)) : std::round(length);
    stretches.push_back({x.axis(axes[i]), x.extent(axes[i]), static_cast<int64_t>(to), scales[i]});
  }
  return stretches;
}

Value resize(Call& call) {
  Value x = call.input(0);
  // Both matter only to tf_crop_and_resize.
  call.optionalInput(1);
  call.ignore({"extrapolation_value"});
  const Method method{
      call.choice("mode", {"nearest", "linear", "cubic"}),
      call.choice("coordinate_transformation_mode", {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel",
                                                     "align_corners", "asymmetric", "tf_half_pixel_for_nn"}),
      call.choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"}),
      call.floating("cubic_coeff_a", -0.75),
      call.flag("exclude_outside"),
      call.flag("antialias")};
  if (call.opset() < 11) throw InputError("Resize is supported from opset 11. Export the model with a newer opset");
  for (const Stretch& stretch : stretchesOf(call, x)) x = resizeAxis(x, stretch, method);
  return x;
}

}  // namespace

void addResizeOperators(Operators& operators) { operators["Resize"] = resize; }

}  // namespace temper
