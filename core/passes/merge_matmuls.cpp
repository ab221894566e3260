#include "core/passes/merge_matmuls.h"

#include <algorithm>

#include "core/graph/arithmetic.h"
#include "core/graph/blocks.h"
#include "core/passes/graph_copy.h"
#include "core/passes/integer_matmul.h"
#include "core/passes/layers.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

struct Sibling {
  NodeId matmul = 0;
  NodeId stored = 0;          ///< Its weight as the model holds it.
  std::optional<NodeId> sum;  ///< The Add of its bias, if nothing else reads it.
};

/// The weight, if it is one matrix that is stored as it is used, or in blocks along the sum.
std::optional<NodeId> storedMatrixOf(const Graph& graph, const Node& matmul) {
  const Node& right = graph.nodes[matmul.operands[1]];
  const NodeId source = underViews(graph, matmul.operands[1]);
  const NodeId stored = applies(graph.nodes[source], ScalarOp::Cast) ? graph.nodes[source].operands[0] : source;
  const TensorType& type = graph.nodes[stored].type;
  const int64_t columns = right.type.shape.back();
  const int64_t depth = graph.nodes[matmul.operands[0]].type.shape.back();
  const Layout* layout = viewOf(right);
  for (size_t axis = 0; axis + 2 < right.type.shape.size(); ++axis) {
    if (right.type.shape[axis] > 1 && (!layout || layout->strides[axis] != 0)) return {};
  }
  if (!std::holds_alternative<op::Constant>(graph.nodes[stored].op) || type.count() != depth * columns) return {};
  if (!isBlocks(type.dtype)) return isFloat(type.dtype) ? std::optional(stored) : std::nullopt;
  const bool alongSum = layout && layout->strides.back() == depth && type.shape == Shape{columns, depth};
  return alongSum && columns % kPanelRows == 0 ? std::optional(stored) : std::nullopt;
}

bool isBiasOf(const Graph& graph, const Node& sum) {
  if (!applies(sum, ScalarOp::Add) || sum.type.shape.empty() || !graph.nodes[sum.operands[1]].constant) return false;
  const Layout* layout = viewOf(graph.nodes[sum.operands[1]]);
  const Shape& shape = sum.type.shape;
  return countOf(shape) == shape.back() ||
         (layout && std::ranges::count(layout->strides, 0) == std::ssize(shape) - 1 && layout->strides.back() != 0);
}

std::vector<std::vector<Sibling>> siblingsIn(const Graph& graph, const PlanOptions& options) {
  const std::vector<int> readers = countReaders(graph);
  std::map<NodeId, NodeId> sums;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    const Node& node = graph.nodes[id];
    if (node.constant || !isBiasOf(graph, node)) continue;
    const NodeId matmul = underReshapes(graph, node.operands[0]);
    const Shape& shape = graph.nodes[matmul].type.shape;
    if (readers[matmul] == 1 && readers[node.operands[0]] == 1 && !shape.empty() &&
        shape.back() == node.type.shape.back())
      sums[matmul] = id;
  }
  std::map<std::tuple<NodeId, DType, int64_t, std::string, Smoothing>, std::vector<Sibling>> alike;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    const Node& node = graph.nodes[id];
    const std::optional<NodeId> stored = isLinear(graph, id) ? storedMatrixOf(graph, node) : std::nullopt;
    if (!stored) continue;
    const std::string name = layerNameOf(graph, id);
    alike[{node.operands[0], graph.nodes[*stored].type.dtype, std::get<op::MatMul>(node.op).roundedGroup,
           options.formats.contains(name) ? options.formats.at(name) : "",
           options.smoothing.contains(name) ? options.smoothing.at(name) : Smoothing()}]
        .push_back({id, *stored, sums.contains(id) ? std::optional(sums.at(id)) : std::nullopt});
  }
  std::vector<std::vector<Sibling>> groups;
  for (auto& [key, siblings] : alike) {
    if (siblings.size() == 2 ? options.fuseGateUp : siblings.size() > 2 && options.fuseQkv)
      groups.push_back(std::move(siblings));
  }
  return groups;
}

/// Gives the new values of the siblings, and of their sums with a bias.
std::map<NodeId, Value> mergedSiblings(const Graph& graph, GraphCopy& copy, std::span<const Sibling> siblings) {
  const Node& first = graph.nodes[siblings.front().matmul];
  const Value left = copy.valueOf(first.operands[0]);
  const DType stored = graph.nodes[siblings.front().stored].type.dtype;
  const bool biased = std::ranges::any_of(siblings, [](const Sibling& sibling) { return sibling.sum.has_value(); });
  std::vector<Value> weights;
  std::vector<Value> biases;
  for (const Sibling& sibling : siblings) {
    const Value right = oneOfEachBatch(copy.valueOf(graph.nodes[sibling.matmul].operands[1]));
    const int64_t columns = right.extent(-1);
    weights.push_back(isBlocks(stored) ? copy.valueOf(sibling.stored)
                                       : cast(transpose(reshape(right, {-1, columns}), {1, 0}), stored));
    if (!biased) continue;
    biases.push_back(sibling.sum ? view(copy.valueOf(graph.nodes[*sibling.sum].operands[1]), {columns}, {0, {1}})
                                 : full(copy.builder(), {DType::F32, {columns}}, 0));
  }
  const Value joined = transpose(cast(concat(weights, 0), DType::F32), {1, 0});
  TensorType type = first.type;
  Shape rightShape = graph.nodes[first.operands[1]].type.shape;
  type.shape.back() = rightShape.back() = joined.extent(1);
  Value result = copy.builder().add(first.op, {left, broadcast(joined, rightShape)}, type);
  if (biased) result = result + concat(biases, 0);
  std::map<NodeId, Value> values;
  for (int64_t column = 0; const Sibling& sibling : siblings) {
    const Value part = slice(result, -1, column, graph.nodes[sibling.matmul].type.shape.back());
    values.emplace(sibling.matmul, part);
    if (sibling.sum) values.emplace(*sibling.sum, reshape(part, graph.nodes[*sibling.sum].type.shape));
    column += part.extent(-1);
  }
  return values;
}

}  // namespace

std::optional<Graph> mergeMatMuls(const Graph& graph, const PlanOptions& options) {
  if (!options.fuseQkv && !options.fuseGateUp) return {};
  std::map<NodeId, std::vector<Sibling>> byFirst;
  for (const std::vector<Sibling>& siblings : siblingsIn(graph, options)) byFirst[siblings.front().matmul] = siblings;
  GraphCopy copy(graph);
  std::map<NodeId, Value> merged;
  return copy.run([&](NodeId id, const std::vector<Value>& /*operands*/) {
    if (byFirst.contains(id)) merged.merge(mergedSiblings(graph, copy, byFirst.at(id)));
    return merged.contains(id) ? std::optional(merged.at(id)) : std::nullopt;
  });
}

}  // namespace temper
