#pragma once

#include "core/graph/arithmetic.h"

/// The layers of a Transformer, each in the one spelling that the passes recognise.
namespace temper {

/// x · weight + bias, for a weight of [in, out].
Value linear(Value x, Value weight, std::optional<Value> bias = {}, op::MatMul kind = {});

Value relu(Value x);
Value leakyRelu(Value x, double slope);
Value sigmoid(Value x);
Value silu(Value x);
Value gelu(Value x);
Value geluTanh(Value x);

Value softmax(Value x, int64_t axis = -1);
Value logSoftmax(Value x, int64_t axis = -1);

struct Normalised {
  Value result;
  Value mean;
  Value inverseDeviation;
};

/// Gives the axes mean 0 and variance 1. The variance is that of the centred values, which a large mean cannot spoil.
Normalised normalise(Value x, const Axes& axes, double epsilon);
Value layerNorm(Value x, Value scale, std::optional<Value> bias, double epsilon, const Axes& axes = {-1});
Value rmsNorm(Value x, Value scale, double epsilon, const Axes& axes = {-1});

/// [batch, sequence, heads × width] to [batch, heads, sequence, width].
Value splitHeads(Value x, int64_t heads);
Value mergeHeads(Value x);

/// True where a query may see a key: query i sees the keys up to i + past.
Value causalMask(Builder& builder, const Size& queries, const Size& keys, const Size& past);

struct AttentionOptions {
  std::optional<double> scale;  ///< By default 1 / √width.
  double softcap = 0;           ///< If positive, the scaled scores are squashed to within ± this.
  std::vector<Value> masks;  ///< A floating-point one is added to the scores. A bool one hides them where it is false.
};

/// The stages of attention. Reading any but the result keeps it from being fused.
struct AttentionStages {
  Value scaled;
  Value capped;
  Value masked;
  Value probabilities;
  Value result;
};

/// Operands are [batch, heads, sequence, width]. Keys and values may have fewer heads, each shared by a group of
/// queries.
AttentionStages attention(Value query, Value key, Value value, const AttentionOptions& options = {});

/// How a window slides along one spatial axis.
struct WindowAxis {
  int64_t size = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;  ///< Padding.
  int64_t after = 0;
};

/// [batch, channels, space...] to [batch, channels, places..., window...], padded with `fill`.
Value slidingWindows(Value x, const std::vector<WindowAxis>& window, double fill);

/// Convolves [batch, channels, space...] with [out, channels ÷ groups, window...], as one matmul.
Value convolve(Value x, Value weight, std::optional<Value> bias, const std::vector<WindowAxis>& window,
               int64_t groups = 1);

}  // namespace temper
