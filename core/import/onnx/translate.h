#pragma once

#include "core/graph/graph.h"
#include "core/import/onnx/model.h"

namespace temper {

/// Writes a surveyed model in primitives, for inputs of the given types. Functions are expanded, and of each If only
/// the branch that is taken. An input named in `fixed` stays an input, but the graph reads that constant in its place.
/// Throws InputError, or InputsNeeded if more inputs must be fixed.
Graph translate(const OnnxModel& model, const std::vector<TensorType>& inputs,
                const std::map<std::string, Tensor>& fixed);

}  // namespace temper
