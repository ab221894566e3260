#pragma once

#include "core/kernel/plan.h"
#include "core/passes/precision.h"

namespace temper {

struct Lowered {
  Graph graph;  ///< As the passes left it. The plan's buffers refer to its nodes.
  Plan plan;
};

/// Runs every pass, in order: simplifies the graph, sets its precision, fuses it into kernels, and plans their buffers.
/// A KV cache is held in the type `cache`.
Lowered lower(const Graph& graph, Precision precision = Precision::Own, DType cache = DType::F32,
              const PlanOptions& options = {});

}  // namespace temper
