#pragma once

#include "core/graph/graph.h"
#include "core/import/binding.h"
#include "core/import/onnx/model.h"
#include "core/import/operators/call.h"

namespace temper {

/// Whether the input is one integer or flag, such as the `use_cache_branch` of Optimum's merged decoders.
bool isSwitch(const DeclaredInput& input);

/// Writes a surveyed model in primitives, for the bound inputs. Functions are expanded, and of each If only the branch
/// that is taken. Shapes are worked out from the values in `fixed`. The graph reads a switch among those as a constant,
/// and computes from any other as usual. Throws InputError, or InputsNeeded if more inputs must be fixed.
Graph translate(const OnnxModel& model, const Binding& binding, const std::map<std::string, Tensor>& fixed,
                const Forms& forms);

}  // namespace temper
