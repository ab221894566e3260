#pragma once

#include <set>

#include "core/project/structure.h"

namespace temper::gui {

/// Boxes that come several times in a row, each copy reading the one before: a model's layers.
struct Repeat {
  int first = 0;
  int length = 0;  ///< Of one copy.
  int copies = 0;

  bool operator==(const Repeat&) const = default;
};

/// By operators and shapes, never by names. They are in order, and do not overlap.
std::vector<Repeat> repeatsIn(const Diagram& diagram);

/// What is drawn of a Diagram.
struct FoldedGraph {
  struct Node {
    /// The boxes that it stands for: one, or one in each copy of a repeat, or all those of a closed repeat.
    std::vector<int> boxes;
    std::optional<int> repeat;  ///< That it lies in, or that it is.
    bool closed = false;
  };
  struct Edge {
    int from = 0;
    int to = 0;
    int box = 0;  ///< Whose result it carries.
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// Shows one copy of each repeat, or a single node for those whose index is in `closed`.
FoldedGraph foldGraph(const Diagram& diagram, std::span<const Repeat> repeats, const std::set<int>& closed);

}  // namespace temper::gui
