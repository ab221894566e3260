#include "core/graph/interpreter.h"
#include "core/import/workload.h"

namespace temper {
namespace {

/// The seed of a node that is a seeded weight, or one in another shape.
std::optional<SeededTensor> seedOf(const Graph& graph, NodeId id) {
  const Node* node = &graph.nodes[id];
  while (const auto* view = std::get_if<op::View>(&node->op)) {
    const Node& source = graph.nodes[node->operands[0]];
    if (view->layout != contiguous(node->type.shape) || source.type.count() != node->type.count()) return {};
    node = &source;
  }
  const auto* constant = std::get_if<op::Constant>(&node->op);
  if (!constant || !std::holds_alternative<SeededTensor>(constant->weight)) return {};
  SeededTensor seeded = std::get<SeededTensor>(constant->weight);
  seeded.type = graph.nodes[id].type;
  return seeded;
}

}  // namespace

Weight weightOf(const Model& model, int buffer) {
  const NodeId node = model.plan.buffers.at(buffer).node;
  if (const std::optional<SeededTensor> seeded = seedOf(model.rewritten, node)) return *seeded;
  const Tensor tensor = evaluate(model.rewritten, {&node, 1})[0];
  auto release = [tensor, files = model.files](std::byte* /*bytes*/) {
    for (const MappedFile& file : files) file.evict();
  };
  return Tensor(tensor.type(), {tensor.bytes().data(), std::move(release)});
}

}  // namespace temper
