#pragma once

#include "core/graph/graph.h"

namespace temper {

/// A product, elementwise work, a softmax, more elementwise work, and another product.
struct AttentionMatch {
  NodeId scores = 0;   ///< QKᵀ
  NodeId logits = 0;   ///< What the softmax reads.
  NodeId softmax = 0;  ///< Its closing division.
  NodeId result = 0;   ///< ·V
  /// The nodes from `scores` to the left operand of `result`, without the inside of the softmax. If any of them had to
  /// reach memory, fusing the rest would gain nothing.
  std::vector<NodeId> path;
};

/// Finds attention by its structure. It does not check who else reads the path: fusion does.
std::vector<AttentionMatch> findAttention(const Graph& graph);

}  // namespace temper
