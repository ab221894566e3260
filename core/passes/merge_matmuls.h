#pragma once

#include "core/graph/graph.h"
#include "core/passes/plan_options.h"

namespace temper {

/// Joins the weights and biases of matmuls that share their left operand and their format, as Q, K and V or a gate and
/// an up projection do, so that one kernel computes them all. Their epilogues then need kernels of their own, so it
/// does not always pay. Gives nothing if the options ask for no join that the simplified graph has.
std::optional<Graph> mergeMatMuls(const Graph& graph, const PlanOptions& options);

}  // namespace temper
