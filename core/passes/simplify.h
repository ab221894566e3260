#pragma once

#include "core/graph/graph.h"

namespace temper {

/// Brings the many spellings of a computation to one, by the rules of Rewriter, and drops what no output needs.
/// Constants of one element are computed. Arithmetic in float16 and bfloat16 is widened to float32, with Casts where
/// the model itself rounds: at its inputs, outputs, constants and own Casts.
Graph simplify(const Graph& graph);

}  // namespace temper
