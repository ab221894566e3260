#include "core/import/precision.h"
#include "core/graph/blocks.h"
#include "core/passes/queries.h"

#include <algorithm>
#include <map>

namespace temper {
namespace {

/// A matmul with such a weight is computed in BF16, whatever type the weight was widened to.
bool isWidenedBfloat(const Graph& graph, NodeId id) {
  id = underViews(graph, id);
  const Node& node = graph.nodes[id];
  const auto* applied = std::get_if<op::Elementwise>(&node.op);
  return node.constant && applied && applied->op == ScalarOp::Cast &&
         graph.nodes[node.operands[0]].type.dtype == DType::BF16;
}

bool isDequantised(const Graph& graph, NodeId id) {
  id = underViews(graph, id);
  return graph.origins[graph.nodes[id].origin].op.ends_with("DequantizeLinear");
}

}  // namespace

std::string precisionOf(DType dtype) {
  if (isBlocks(dtype)) return fmt::format("int{}", formatOf(dtype).bits);
  return dtype == DType::F16 ? "fp16" : dtype == DType::BF16 ? "bf16" : "fp32";
}

std::string precisionOf(const Graph& graph) {
  std::map<std::string, double> work;
  for (const Node& node : graph.nodes) {
    if (node.constant || !std::holds_alternative<op::MatMul>(node.op)) continue;
    const bool quantised =
        !isFloat(node.type.dtype) || (isDequantised(graph, node.operands[0]) && isDequantised(graph, node.operands[1]));
    const auto depth = static_cast<double>(graph.nodes[node.operands[0]].type.shape.back());
    DType dtype = isWidenedBfloat(graph, node.operands[1]) ? DType::BF16 : node.type.dtype;
    const std::optional<NodeId> blocks = blocksUnder(graph, underViews(graph, node.operands[1]));
    if (blocks && std::get<op::MatMul>(node.op).roundedGroup > 0) dtype = graph.nodes[*blocks].type.dtype;
    work[quantised ? "int8" : precisionOf(dtype)] += static_cast<double>(node.type.count()) * depth;
  }
  if (work.empty()) return precisionOf(graph.nodes[graph.outputs.at(0).node].type.dtype);
  return std::ranges::max_element(work, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace temper
