#pragma once

#include <functional>

#include "core/graph/builder.h"

namespace temper {

/// Copies a graph node by node, for a pass that replaces some of them. What it adds has the origin of the node that it
/// replaces.
class GraphCopy {
public:
  /// Gives the node's new value, or nothing to keep the node. `operands` are its operands' new values.
  using Replace = std::function<std::optional<Value>(NodeId id, const std::vector<Value>& operands)>;

  /// The graph must outlive it.
  explicit GraphCopy(const Graph& graph) : graph_(graph), moved_(graph.nodes.size()) {}

  Builder& builder() { return builder_; }
  /// The copy of an earlier node, or of any constant.
  Value valueOf(NodeId id);
  /// Offers `replace` every node that is not constant. Gives nothing if it replaces none.
  std::optional<Graph> run(const Replace& replace);

private:
  const Graph& graph_;
  Builder builder_;
  std::vector<std::optional<Value>> moved_;
};

}  // namespace temper
