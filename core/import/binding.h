#pragma once

#include <functional>

#include "core/graph/builder.h"
#include "core/import/workload.h"

namespace temper {

/// Of a decoder that appends to its KV cache in place.
struct CacheBinding {
  Size past;
  Size step;             ///< The new tokens.
  int64_t capacity = 0;  ///< In tokens.
  int64_t chunk = 1;     ///< The longest step of any entry, for which a sliding window keeps room.
  /// The graph then takes only token ids, and gives only the last one's logits.
  bool generates = false;
  Size length;  ///< Of a generator: by what LongRoPE chooses its factors.
};

/// A model's inputs, with every dimension fixed or bounded.
struct Binding {
  std::vector<DeclaredInput> inputs;  ///< Without those that are omitted.
  std::vector<TensorType> types;
  std::vector<Tensor> data;  ///< Empty unless the user gave some.
  std::vector<SizeRange> ranges;
  std::vector<Sizes> sizes;  ///< Of each input, if there are ranges.
  std::optional<CacheBinding> cache;
};

/// Makes the values that a model reads as its inputs, and then turns what it has built into a Graph.
class BoundInputs {
public:
  /// Both must outlive it.
  BoundInputs(Builder& builder, const Binding& binding);

  /// One for each of the binding's.
  Value at(size_t input) const { return values_.at(input); }
  Graph finish();

private:
  Value cacheFor(const DeclaredInput& input, TensorType type);
  Value impliedValueOf(const DeclaredInput& input);
  /// Takes the presents out of the outputs, as the states' new values.
  std::vector<NamedValue> settleStates(std::vector<NamedValue> outputs);

  Builder& builder_;
  const Binding& binding_;
  std::vector<Value> values_;
  std::vector<State> states_;
};

using BuildGraph = std::function<Graph(const Binding&)>;

/// Fixes the inputs' dimensions from the data, or from the request and usual values, and builds the graph for them. If
/// it cannot be built for one set of assumed values, as when a sequence is longer than its table of positions, tries
/// the next. With ranges or a context, it builds one graph for each entry. Fills in the model's dimensions, graph and
/// inputs.
Model bindAndBuild(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                   const std::optional<std::filesystem::path>& data, const BuildGraph& build);

/// With every dimension at its value.
Binding bindingOf(const std::vector<DeclaredInput>& inputs, const DimensionValues& values);

}  // namespace temper
