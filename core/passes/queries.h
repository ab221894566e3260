#pragma once

#include <optional>

#include "core/graph/graph.h"

/// Questions that several passes ask about a node.
namespace temper {

bool applies(const Node& node, ScalarOp op);
/// Null if the node is no View.
const Layout* viewOf(const Node& node);

/// Whether the node is a View that reaches every element of its operand exactly once.
bool isPermutation(const Graph& graph, NodeId id);

NodeId underViews(const Graph& graph, NodeId id);
/// The block-quantised matrix that a node dequantises, if it does.
std::optional<NodeId> blocksUnder(const Graph& graph, NodeId id);

/// The value of a node that is a stored constant of one element.
const Tensor* literalOf(const Node& node);
/// The literal that the node holds everywhere, through any Views.
const Tensor* uniformOf(const Graph& graph, NodeId id);

/// How often each node is read by the nodes that the outputs depend on. Being an output or a state counts as a read.
std::vector<int> countReaders(const Graph& graph);

}  // namespace temper
