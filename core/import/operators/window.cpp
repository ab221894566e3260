#include "core/import/operators/window.h"

#include <limits>
#include <utility>

#include "core/import/operators/registry.h"

namespace temper {
namespace {

using Window = std::vector<WindowAxis>;

constexpr int64_t kMaxWindow = 1 << 20;

int64_t reachOf(const WindowAxis& axis) { return (axis.size - 1) * axis.dilation + 1; }

Shape spaceOf(Value x) {
  if (x.rank() < 3) throw InputError("expected a batch, channels and space, but got {}", textOf(x.shape()));
  const Shape shape = x.shape();
  return {shape.begin() + 2, shape.end()};
}

Shape listOf(Call& call, std::string_view name, const Shape& otherwise, int64_t low) {
  Shape values = call.integers(name, otherwise);
  if (values.size() != otherwise.size())
    throw InputError("{} must have {} values, not {}", name, otherwise.size(), values.size());
  for (const int64_t value : values) bounded(value, name, low, kMaxWindow);
  return values;
}

Window explicitWindow(Call& call, const Shape& size) {
  const size_t axes = size.size();
  const Shape sizes = listOf(call, "kernel_shape", size, 1);
  const Shape strides = listOf(call, "strides", Shape(axes, 1), 1);
  const Shape dilations = listOf(call, "dilations", Shape(axes, 1), 1);
  const Shape pads = listOf(call, "pads", Shape(2 * axes), 0);
  Window window;
  for (size_t i = 0; i < axes; ++i) window.push_back({sizes[i], strides[i], dilations[i], pads[i], pads[axes + i]});
  return window;
}

std::string autoPad(Call& call) { return call.choice("auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"}); }

void sharePadding(WindowAxis& axis, int64_t total, bool moreAfter) {
  axis.before = moreAfter ? total / 2 : total - total / 2;
  axis.after = total - axis.before;
}

Window windowOver(Call& call, Value x, const Shape& size) {
  const Shape space = spaceOf(x);
  if (size.size() != space.size()) throw InputError("a window of {} does not fit {}", textOf(size), textOf(x.shape()));
  Window window = explicitWindow(call, size);
  const std::string padding = autoPad(call);
  for (size_t i = 0; padding.starts_with("SAME") && i < window.size(); ++i) {
    if (x.isRanged(static_cast<int64_t>(i) + 2) && window[i].stride > 1)
      throw Unprovable("its padding changes with its input's size");
    const int64_t covered = (ceilDiv(space[i], window[i].stride) - 1) * window[i].stride + reachOf(window[i]);
    sharePadding(window[i], std::max<int64_t>(covered - space[i], 0), padding == "SAME_UPPER");
  }
  return window;
}

void checkKernel(const Window& window, Value weight) {
  if (!std::ranges::equal(window, spaceOf(weight), {}, &WindowAxis::size)) {
    throw InputError("kernel_shape does not match the weight's shape {}", textOf(weight.shape()));
  }
}

/// The padding that lets a last, partial window count. It must start before the padding after the input.
Window withCeilMode(Call& call, Window window, Value x) {
  if (!call.flag("ceil_mode") || autoPad(call) != "NOTSET") return window;
  for (int64_t i = 0; i < std::ssize(window); ++i) {
    WindowAxis& axis = window[i];
    const int64_t slack = x.extent(i + 2) + axis.before + axis.after - reachOf(axis);
    const int64_t lastStart = roundUp(std::max<int64_t>(slack, 0), axis.stride);
    if (lastStart < x.extent(i + 2) + axis.before) axis.after += lastStart - slack;
  }
  return window;
}

Value pooled(ScalarOp op, Value x, const Window& window, double fill) {
  const Value windows = slidingWindows(x, window, fill);
  return reduce(op, windows, axesFrom(windows, x.rank()), false);
}

Value maxPool(Call& call) {
  const Value x = call.input(0);
  call.ignore({"storage_order"});
  const Window window = withCeilMode(call, windowOver(call, x, call.integers("kernel_shape")), x);
  const double lowest = isFloat(x.dtype())    ? -std::numeric_limits<double>::infinity()
                        : isSigned(x.dtype()) ? INT8_MIN
                                              : 0;
  if (!isFloat(x.dtype()) && byteSize(x.dtype()) > 1) throw InputError("{} is not supported", nameOf(x.dtype()));
  return pooled(ScalarOp::Max, x, window, lowest);
}

/// Puts stride − 1 zeros between the elements of an axis.
Value spreadOut(Value x, int64_t axis, int64_t stride, Value zero) {
  const Value spread = pad(unsqueeze(x, {axis + 1}), axis + 1, 0, stride - 1, zero);
  Shape shape = x.shape();
  shape[axis] *= stride;
  return pad(reshape(spread, shape), axis, 0, 1 - stride, zero);
}

/// A plain convolution of the spread input with the mirrored weight.
Value convTranspose(Call& call) {
  Value x = call.input(0);
  Value weight = withRank(call.input(1), x.rank(), "the weight");
  const Shape space = spaceOf(x);
  Window window = explicitWindow(call, spaceOf(weight));
  checkKernel(window, weight);
  const Shape extra = listOf(call, "output_padding", Shape(space.size()), 0);
  const Shape asked = listOf(call, "output_shape", Shape(space.size(), 1), 1);
  const std::string padding = autoPad(call);
  const Value zero = x.builder().scalar(x.dtype(), 0);
  for (int64_t i = 0; i < std::ssize(window); ++i) {
    WindowAxis& axis = window[i];
    x = spreadOut(x, i + 2, axis.stride, zero);
    const int64_t margin = reachOf(axis) - 1;
    if (call.has("output_shape") || padding.starts_with("SAME")) {
      const int64_t total =
          x.extent(i + 2) + margin + extra[i] - (call.has("output_shape") ? asked[i] : space[i] * axis.stride);
      sharePadding(axis, std::max<int64_t>(total, 0), padding == "SAME_UPPER");
      axis.after += std::min<int64_t>(total, 0);
    }
    x = pad(x, i + 2, margin - axis.before, margin - axis.after + extra[i], zero);
    weight = slice(weight, i + 2, axis.size - 1, axis.size, -1);
    axis = {axis.size, 1, axis.dilation};
  }
  const int64_t groups = bounded(call.integer("group", 1), "group", 1, weight.extent(0));
  Shape shape = weight.shape();
  const Value grouped = reshape(weight, {groups, shape[0] / groups, shape[1], -1});
  shape[1] = std::exchange(shape[0], shape[1] * groups) / groups;
  return convolve(x, reshape(moveAxis(grouped, 1, 2), shape), call.optionalInput(2), window, groups);
}

}  // namespace

Value averagePool(Call& call, Value x) {
  const Window stated = windowOver(call, x, call.integers("kernel_shape"));
  const Window window = withCeilMode(call, stated, x);
  // Each sum is divided by the same sum over ones.
  Shape counted = x.shape();
  counted[0] = counted[1] = 1;
  Window counting = window;
  const bool countsPadding = call.flag("count_include_pad");
  for (size_t i = 0; countsPadding && i < window.size(); ++i) {
    counted[i + 2] += stated[i].before + stated[i].after;
    counting[i].before = 0;
    counting[i].after -= stated[i].after;
  }
  const Value counts = pooled(ScalarOp::Add, full(x.builder(), {DType::F32, counted}, 1), counting, 0);
  const Value sums = pooled(ScalarOp::Add, x, window, 0);
  return sums / cast(counts, x.dtype());
}

Value convolution(Call& call, Value x, Value weight, std::optional<Value> bias) {
  const Window window = windowOver(call, x, spaceOf(weight));
  checkKernel(window, weight);
  return convolve(x, weight, bias, window, call.integer("group", 1));
}

void addWindowOperators(Operators& operators) {
  operators["Conv"] = [](Call& call) { return convolution(call, call.input(0), call.input(1), call.optionalInput(2)); };
  operators["ConvTranspose"] = convTranspose;
  operators["MaxPool"] = maxPool;
  operators["AveragePool"] = [](Call& call) { return averagePool(call, call.input(0)); };
  operators["GlobalAveragePool"] = [](Call& call) { return mean(call.input(0), axesFrom(call.input(0), 2)); };
  operators["GlobalMaxPool"] = [](Call& call) {
    return reduce(ScalarOp::Max, call.input(0), axesFrom(call.input(0), 2));
  };
}

}  // namespace temper
