#pragma once

#include <functional>

#include "core/import/operators/call.h"

namespace temper {

/// Translates a subgraph with these values for its inputs, and gives its outputs.
using Subgraph = std::function<std::vector<Operand>(const OnnxGraph&, const std::vector<Operand>&)>;

/// An operator with subgraphs. Its branch or its trip count is settled as the graph is built, and a loop is unrolled.
using ControlFlow = std::vector<Operand> (*)(Call&, const Subgraph&);

/// If, Loop and Scan.
const std::map<std::string, ControlFlow, std::less<>>& controlFlowOperators();

}  // namespace temper
