#pragma once

#include "core/graph/graph.h"

namespace temper {

/// "fp32", "fp16", "bf16" or "int8": the one in which most of the graph's multiplications are written. A matmul of two
/// dequantised operands counts as int8. A graph with no matmul goes by its outputs.
std::string precisionOf(const Graph& graph);
/// That of matmuls in this floating-point type.
std::string precisionOf(DType dtype);

}  // namespace temper
