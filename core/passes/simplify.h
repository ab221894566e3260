#pragma once

#include "core/graph/graph.h"

namespace temper {

/// What becomes of values in float16 and bfloat16.
enum class Halves : uint8_t {
  Widen,  ///< To float32, with Casts where the model itself rounds: at its inputs, outputs, constants and own Casts.
  Keep,
};

/// Brings the many spellings of a computation to one, by the rules of Rewriter, and drops what no output needs.
/// Constants of one element are computed.
Graph simplify(const Graph& graph, Halves halves);

}  // namespace temper
