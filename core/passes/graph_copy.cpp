#include "core/passes/graph_copy.h"

namespace temper {

Value GraphCopy::valueOf(NodeId id) {
  if (const std::optional<Value>& known = moved_[id]) return *known;
  const Node& node = graph_.nodes[id];
  std::vector<Value> operands;
  for (const NodeId operand : node.operands) operands.push_back(valueOf(operand));
  return moved_[id].emplace(builder_.add(node.op, operands, node.type));
}

std::optional<Graph> GraphCopy::run(const Replace& replace) {
  std::vector<int> origins;
  bool changed = false;
  for (NodeId id = 0; id < std::ssize(graph_.nodes); ++id) {
    const Node& node = graph_.nodes[id];
    if (!node.constant) {
      std::vector<Value> operands;
      for (const NodeId operand : node.operands) operands.push_back(valueOf(operand));
      moved_[id] = replace(id, operands);
      changed = changed || moved_[id];
    }
    valueOf(id);
    origins.resize(builder_.graph().nodes.size(), node.origin);
  }
  if (!changed) return {};
  Graph result{builder_.finish().nodes, graph_.origins, graph_.inputs, graph_.outputs, {},
               graph_.states,           graph_.entries};
  for (size_t id = 0; id < origins.size(); ++id) result.nodes[id].origin = origins[id];
  renumberPorts(result, [this](NodeId id) { return valueOf(id).id(); });
  return result;
}

}  // namespace temper
