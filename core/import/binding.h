#pragma once

#include <functional>

#include "core/import/workload.h"

namespace temper {

/// A model's inputs, with every dimension fixed.
struct Binding {
  std::vector<DeclaredInput> inputs;  ///< Without those that are omitted.
  std::vector<TensorType> types;
  std::vector<Tensor> data;  ///< Empty unless the user gave some.
};

/// Fixes the inputs' dimensions from the data, or from `dims` and usual values, and builds the graph for them. If it
/// cannot be built for one set of assumed values, as when a sequence is longer than its table of positions, tries the
/// next. Fills in the model's dimensions, graph and inputs.
Model bindAndBuild(const std::vector<DeclaredInput>& inputs, const DimensionValues& dims,
                   const std::optional<std::filesystem::path>& data, const std::function<Graph(const Binding&)>& build);

}  // namespace temper
