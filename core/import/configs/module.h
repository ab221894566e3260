#pragma once

#include <functional>

#include "core/graph/layers.h"

namespace temper {

/// Gives the weight of this name in the model's `state_dict`. It must have the type of `seeded`.
using WeightSource = std::function<Weight(const std::string& name, const SeededTensor& seeded)>;

/// A place in a model's tree of modules, as PyTorch names it. It makes the layers that have weights, with those weights
/// in PyTorch's shapes, and scaled so that activations keep their size from layer to layer.
class Module {
public:
  Module(Builder& builder, const WeightSource& source, std::string path = "")
      : builder_(builder), source_(source), path_(std::move(path)) {}

  Module operator/(std::string_view child) const;
  Module operator/(int64_t index) const { return *this / std::to_string(index); }

  Builder& builder() const { return builder_; }
  /// Marks the nodes that follow as this module's.
  void begin(std::string op) const { builder_.setOrigin({std::move(op), path_}); }

  /// Uniform within `spread` of `centre`.
  Value parameter(std::string_view name, Shape shape, double spread, double centre = 0) const;

  Value linear(Value x, int64_t outputs, bool bias = true) const;
  /// GPT-2's Conv1D, whose weight is [in, out].
  Value transposedLinear(Value x, int64_t outputs) const;
  Value embeddingTable(int64_t entries, int64_t width) const;
  Value layerNorm(Value x, double epsilon) const;
  Value rmsNorm(Value x, double epsilon) const;
  /// Embeds each patch of an image: [batch, channels, height, width] to [batch, rows, columns, outputs].
  Value patches(Value image, int64_t outputs, const std::array<int64_t, 2>& patch) const;
  /// Attention between [batch, sequence, heads × width] operands.
  Value attend(Value query, Value key, Value value, int64_t heads, const AttentionOptions& options = {}) const;

private:
  Builder& builder_;
  const WeightSource& source_;
  std::string path_;
};

using Activation = Value (*)(Value);

/// By its name in `transformers`. Throws InputError.
Activation activationNamed(const std::string& name);

/// From a [batch, keys] mask of ones and zeros, what to add to the scores.
Value paddingMask(Value attentionMask);

}  // namespace temper
