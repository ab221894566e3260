#pragma once

#include "core/kernel/plan.h"

namespace temper {

struct Lowered {
  Graph graph;  ///< As the passes left it. The plan's buffers refer to its nodes.
  Plan plan;
};

/// Runs every pass, in order: simplifies the graph, fuses it into kernels, and plans their buffers.
Lowered lower(const Graph& graph);

}  // namespace temper
