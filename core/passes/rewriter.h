#pragma once

#include <memory_resource>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "core/graph/graph.h"

namespace temper {

/// Appends nodes to a Graph in their simplest form, and never the same one twice.
///
/// Views merge. Elementwise work moves towards its producer, past broadcasts and permutations, where it is smaller or
/// can join an epilogue. Scalar factors leave a matmul's operands for its result. A rotation by half becomes a View,
/// and a roll along any number of axes one Gather.
class Rewriter {
public:
  explicit Rewriter(Graph& graph) : graph_(graph) {}

  void setOrigin(int origin) { origin_ = origin; }
  /// Gives a node with this value, which may be an old one or hold another primitive.
  NodeId make(const Op& op, const std::vector<NodeId>& operands, const TensorType& type);
  NodeId cast(NodeId x, DType dtype);

private:
  const Node& at(NodeId id) const { return graph_.nodes[id]; }
  NodeId append(const Op& op, const std::vector<NodeId>& operands, const TensorType& type);
  NodeId view(NodeId x, const Shape& shape, Layout layout);
  NodeId spread(const Tensor& literal, const Shape& shape);
  NodeId scaled(NodeId x, double factor);
  std::optional<double> numberAt(NodeId id) const;

  NodeId elementwise(ScalarOp op, std::vector<NodeId> operands, const TensorType& type);
  std::optional<NodeId> withoutEffect(ScalarOp op, const std::vector<NodeId>& operands, const TensorType& type) const;
  std::optional<NodeId> beforeBroadcast(ScalarOp op, std::vector<NodeId> operands, const TensorType& type);
  std::optional<NodeId> beforePermutation(ScalarOp op, std::vector<NodeId> operands, const TensorType& type);
  NodeId withoutDivision(NodeId x);

  NodeId withoutFactor(NodeId x, double& factor, int depth = 0);
  std::optional<NodeId> halvesAsView(size_t axis, std::vector<NodeId> pieces, const TensorType& type);
  std::optional<NodeId> piecesAsGather(size_t axis, const std::vector<NodeId>& pieces, const TensorType& type);

  /// What tells a weight from every other, if the graph has entries that each bring their own node for it.
  std::optional<std::string> identityOf(const Node& node) const;

  Graph& graph_;
  /// Keys that were freed one by one, in the order of their hashes, would leave the heap scattered for later passes.
  std::pmr::monotonic_buffer_resource keys_;
  std::pmr::unordered_map<std::pmr::string, NodeId> made_{&keys_};
  std::unordered_set<NodeId> rolls_;  ///< The Gathers that were Concats. None of their indices is negative.
  int origin_ = 0;
  int depth_ = 0;
};

}  // namespace temper
