#pragma once

#include <optional>

#include "core/graph/region.h"
#include "core/kernel/kernel.h"

namespace temper {

/// A place in a Group's expression that wants the value of a node. It starts as a load, and fusion may replace that
/// with the node's own computation.
struct Slot {
  NodeId node = 0;
  Term term;              ///< Its layout leads from the group's axes to the node's elements; its operands are slots.
  bool stored = false;    ///< A matmul reads it, so it stays a load.
  bool rounds = false;    ///< It is a matmul that may round its left operand, if its right one stays in blocks.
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
  NodeId main = 0;             ///< The node that it chiefly stands for.
  std::optional<Shift> shift;  ///< Its term is a slot, as are the axes' limits.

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
  /// Appends a slot that loads a scalar size, and gives its index.
  int addSize(NodeId size);
  /// Gives its axes the limits of a region, before anything is absorbed. The region is that of the destination, or with
  /// `ofSource` that of the node in slot 0.
  void limitTo(const Graph& graph, const Region& region, bool ofSource);
};

}  // namespace temper
