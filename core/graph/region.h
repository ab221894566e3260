#pragma once

#include <functional>

#include "core/graph/graph.h"

/// A tensor with a run-time extent is laid out for that extent's upper bound. Its Region says which of its elements
/// hold values. The others are padding, which may hold anything, and on which no result may depend.
namespace temper {

/// An element is padding if this digit of its row-major position is not below the value of `size`.
struct Bound {
  Digit digit;
  NodeId size = 0;
  std::optional<Digit> per;  ///< If `size` is a vector, the digit that picks its element.
};

/// Bounds on digits that do not overlap, the lowest place first. Reshaping does not change it.
using Region = std::vector<Bound>;

/// The digit that a whole axis is.
Digit digitOf(const Shape& shape, size_t axis);
/// The part of a region that lies within an axis.
Region boundsAlong(const Region& region, const Shape& shape, size_t axis);
/// The region, with this bound in place of any that it overlaps.
Region withBound(Region region, const Bound& bound);

/// What a layout over `shape` does to one digit of the positions that it reaches, among `count`.
struct DigitTrace {
  std::optional<Digit> whole;      ///< The digit of the position in `shape` that it equals, if there is one.
  std::optional<int64_t> highest;  ///< The highest value that it takes, if that can be told.
};
DigitTrace traceDigit(const Shape& shape, const Layout& layout, int64_t count, const Digit& digit);

/// How to judge a node's region from its operands'.
struct RegionRules {
  std::function<const Region&(NodeId)> regionOf;
  /// The least that a size can be.
  std::function<int64_t(NodeId)> lowestOf = [](NodeId) { return INT64_MAX; };
  /// Called where the node may read padding, or mixes a run-time extent with another. If it returns, the bound is left
  /// out, so that padding is computed like any other element.
  std::function<void(const Bound&)> refuse = [](const Bound&) {};
};

/// An element that is computed from padding is padding. `node` need not be in the graph yet.
Region inferRegion(const Graph& graph, const Node& node, const RegionRules& rules);

}  // namespace temper
