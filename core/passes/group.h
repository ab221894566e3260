#pragma once

#include <optional>

#include "core/kernel/kernel.h"

namespace temper {

/// A place in a Group's expression that wants the value of a node. It starts as a load, and fusion may replace that
/// with the node's own computation.
struct Slot {
  NodeId node = 0;
  Term term;              ///< Its layout leads from the group's axes to the node's elements; its operands are slots.
  bool stored = false;    ///< A matmul reads it, so it stays a load.
  bool repeated = false;  ///< Several points read one element, so computing it here would repeat work.
  int same = -1;          ///< Another slot that holds this value.
};

/// A kernel in the making. It grows from its result, slot 0, towards the inputs.
struct Group {
  Family family = Family::Map;
  std::vector<Axis> axes;  ///< Inner, HeadDim, or Row for any other.
  std::vector<Slot> slots;
  NodeId destination = 0;
  Layout store;
  NodeId main = 0;  ///< The node that it chiefly stands for.

  /// A group that copies `source` to `store`, a layout over its shape, in `destination`.
  static Group copying(const Graph& graph, NodeId source, NodeId destination, const Layout& store);

  Shape extents() const;
  /// The number of points on the Inner axes.
  int64_t innerCount() const;
  bool multiplies() const { return family == Family::Contraction || family == Family::Attention; }

  /// Whether `inner`, a layout over the shape of the slot's node, can be chained to the slot's own.
  bool canChain(int slot, const Shape& shape, const Layout& inner) const;
  /// Does so, and splits the group's axes where that takes it.
  Layout chain(int slot, const Shape& shape, const Layout& inner);

  /// Appends an axis along which nothing moves yet.
  void addAxis(Role role, int64_t extent);
};

}  // namespace temper
