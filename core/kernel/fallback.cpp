#include "core/kernel/fallback.h"

#include "core/graph/interpreter.h"

namespace temper {

Tensor runFallback(const Kernel& kernel, const std::function<Tensor(size_t, const TensorType&)>& read) {
  Graph graph;
  graph.origins.push_back({"Fallback", ""});
  Node result{kernel.primitive, {}, kernel.arguments.back().type};
  std::vector<Tensor> inputs;
  for (NodeId id = 0; id + 1 < std::ssize(kernel.arguments); ++id) {
    const TensorType& type = kernel.arguments[id].type;
    graph.nodes.push_back({op::Input{}, {}, type});
    graph.inputs.push_back({"", id});
    result.operands.push_back(id);
    inputs.push_back(read(id, type));
  }
  graph.outputs.push_back({"", static_cast<NodeId>(graph.nodes.size())});
  graph.nodes.push_back(result);
  return interpret(graph, inputs).front();
}

}  // namespace temper
