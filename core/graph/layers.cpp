#include "core/graph/layers.h"
#include "core/graph/ranged.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace temper {
namespace {

void checkRank(Value x, int64_t rank, std::string_view layout) {
  if (x.rank() != rank) throw InputError("expected a tensor of {}, but got {}", layout, textOf(x.shape()));
}

Value shareHeads(Value x, int64_t heads) {
  if (x.extent(1) == 0 || heads % x.extent(1) != 0) {
    throw InputError("{} query heads cannot share {} key and value heads", heads, x.extent(1));
  }
  return repeatEach(x, 1, heads / x.extent(1));
}

void checkWindow(const WindowAxis& axis) {
  constexpr int64_t kLimit = int64_t{1} << 20;
  if (std::min({axis.size, axis.stride, axis.dilation}) < 1 || std::min(axis.before, axis.after) < 0 ||
      std::max({axis.size, axis.stride, axis.dilation, axis.before, axis.after}) > kLimit) {
    throw InputError("a window of size {}, stride {}, dilation {} and padding {},{} is not valid", axis.size,
                     axis.stride, axis.dilation, axis.before, axis.after);
  }
}

}  // namespace

Value linear(Value x, Value weight, std::optional<Value> bias, op::MatMul kind) {
  const Value product = matmul(x, weight, kind);
  return bias ? product + broadcast(*bias, product.shape()) : product;
}

Value relu(Value x) { return apply(ScalarOp::Max, x, 0); }

Value leakyRelu(Value x, double slope) {
  const Value leaked = x * slope;
  return select(apply(ScalarOp::Less, x, 0), leaked, x);
}

Value sigmoid(Value x) { return 1 / (1 + exp(-x)); }

Value silu(Value x) { return x * sigmoid(x); }

Value gelu(Value x) { return x * (apply(ScalarOp::Erf, x * (1 / std::numbers::sqrt2)) + 1) * 0.5; }

Value geluTanh(Value x) { return x * (tanh((x + x * x * x * 0.044715) * std::sqrt(2 / std::numbers::pi)) + 1) * 0.5; }

Value softmax(Value x, int64_t axis) {
  const Value rows = moveAxis(x, axis, -1);
  const Value weights = exp(rows - reduce(ScalarOp::Max, rows, {-1}));
  return moveAxis(weights / reduce(ScalarOp::Add, weights, {-1}), -1, axis);
}

Value logSoftmax(Value x, int64_t axis) {
  const Value rows = moveAxis(x, axis, -1);
  const Value shifted = rows - reduce(ScalarOp::Max, rows, {-1});
  return moveAxis(shifted - log(reduce(ScalarOp::Add, exp(shifted), {-1})), -1, axis);
}

Normalised normalise(Value x, const Axes& axes, double epsilon) {
  const Value average = mean(x, axes);
  const Value centred = x - average;
  const Value inverseDeviation = 1 / sqrt(mean(centred * centred, axes) + epsilon);
  return {centred * inverseDeviation, average, inverseDeviation};
}

Value layerNorm(Value x, Value scale, std::optional<Value> bias, double epsilon, const Axes& axes) {
  const Value normalised = normalise(x, axes, epsilon).result;
  const Value scaled = normalised * broadcast(scale, x.shape());
  return bias ? scaled + broadcast(*bias, x.shape()) : scaled;
}

Value rmsNorm(Value x, Value scale, double epsilon, const Axes& axes) {
  const Value normalised = x * (1 / sqrt(mean(x * x, axes) + epsilon));
  return cast(normalised, scale.dtype()) * broadcast(scale, x.shape());
}

Value splitHeads(Value x, int64_t heads) {
  checkRank(x, 3, "[batch, sequence, hidden]");
  if (heads <= 0 || x.extent(2) % heads != 0) {
    throw InputError("a width of {} cannot be split into {} heads", x.extent(2), heads);
  }
  return transpose(reshape(x, {x.extent(0), x.extent(1), heads, x.extent(2) / heads}), {0, 2, 1, 3});
}

Value mergeHeads(Value x) {
  return reshape(transpose(x, {0, 2, 1, 3}), {x.extent(0), x.extent(2), x.extent(1) * x.extent(3)});
}

Value causalMask(Builder& builder, const Size& queries, const Size& keys, const Size& past) {
  const Value lastVisible = unsqueeze(counting(builder, queries) + builder.ranges().valueOf(past), {1});
  return apply(ScalarOp::LessEqual, counting(builder, keys), lastVisible);
}

AttentionStages attention(Value query, Value key, Value value, const AttentionOptions& options) {
  for (const Value operand : {query, key, value}) checkRank(operand, 4, "[batch, heads, sequence, width]");
  const int64_t heads = query.extent(1);
  const double scale = options.scale.value_or(1 / std::sqrt(static_cast<double>(query.extent(3))));
  const Value scaled = matmul(query, transpose(shareHeads(key, heads), {0, 1, 3, 2})) * scale;
  const Value capped = options.softcap > 0 ? tanh(scaled / options.softcap) * options.softcap : scaled;
  Value masked = capped;
  for (const Value mask : options.masks) {
    const Value spread = broadcast(mask, masked.shape());
    if (mask.dtype() == DType::Bool) {
      masked = select(spread, masked, query.builder().scalar(masked.dtype(), -std::numeric_limits<double>::infinity()));
    } else {
      masked = masked + spread;
    }
  }
  const Value probabilities = softmax(masked);
  return {scaled, capped, masked, probabilities, matmul(probabilities, shareHeads(value, heads))};
}

Value slidingWindows(Value x, const std::vector<WindowAxis>& window, double fill) {
  const int64_t spatial = std::ssize(window);
  checkRank(x, spatial + 2, fmt::format("a batch, channels and {} more axes", spatial));
  for (int64_t i = 0; i < spatial; ++i) {
    checkWindow(window[i]);
    x = pad(x, i + 2, window[i].before, window[i].after, x.builder().scalar(x.dtype(), fill));
  }
  Sizes places;
  for (int64_t i = 0; i < spatial; ++i) {
    x = compacted(x, i + 2);
    const Size beyond = x.size(i + 2) - (window[i].size - 1) * window[i].dilation - 1;
    if (!beyond.known() && beyond.lowest() < 0)
      throw Unprovable("its window does not always fit in {}", x.size(i + 2).text());
    places.push_back(quotientOf(beyond, window[i].stride).value_or(0) + 1);
    x = untrimmed(x, i + 2);
  }
  Shape shape = x.shape();
  Layout layout = contiguous(shape);
  for (int64_t i = 0; i < spatial; ++i) {
    const int64_t reach = (window[i].size - 1) * window[i].dilation + 1;
    if (reach > shape[i + 2]) throw InputError("a window of {} does not fit in an axis of {}", reach, shape[i + 2]);
    shape[i + 2] = (shape[i + 2] - reach) / window[i].stride + 1;
    shape.push_back(window[i].size);
    layout.strides.push_back(layout.strides[i + 2] * window[i].dilation);
    layout.strides[i + 2] *= window[i].stride;
  }
  x = view(x, shape, layout);
  for (int64_t i = 0; i < spatial; ++i) x = trimmed(x, i + 2, places[i]);
  return x;
}

Value convolve(Value x, Value weight, std::optional<Value> bias, const std::vector<WindowAxis>& window,
               int64_t groups) {
  const Value windows = slidingWindows(x, window, 0);
  if (weight.rank() != x.rank() || weight.count() == 0 || groups < 1 || x.extent(1) % groups != 0 ||
      weight.extent(0) % groups != 0 || weight.extent(1) != x.extent(1) / groups) {
    throw InputError("cannot convolve {} with {} in {} groups", textOf(x.shape()), textOf(weight.shape()), groups);
  }
  const int64_t outputs = weight.extent(0);
  const int64_t depth = weight.count() / outputs;
  Shape grouped = windows.shape();
  grouped[1] /= groups;
  grouped.insert(grouped.begin() + 1, groups);
  Shape shape = windows.shape();
  shape.resize(x.rank());
  shape[1] = outputs;
  const int64_t places = countOf({shape.begin() + 2, shape.end()});

  // [batch, groups, places, channels × window] by [groups, channels × window, outputs].
  const Value patches = reshape(moveAxis(reshape(windows, grouped), 2, x.rank()), {x.extent(0), groups, places, depth});
  const Value filters = transpose(reshape(weight, {groups, outputs / groups, depth}), {0, 2, 1});
  if (bias) bias = reshape(*bias, {groups, 1, outputs / groups});
  return reshape(transpose(linear(patches, filters, bias), {0, 1, 3, 2}), shape);
}

}  // namespace temper
