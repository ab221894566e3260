#pragma once

#include <unordered_map>

#include "core/graph/region.h"

namespace temper {

class Builder;
class Value;

/// What a Builder knows of the extents that are given at run time. It follows them through every primitive, and so
/// shows from the graph's structure that the graph is right for every size in their ranges, or throws Unprovable.
class Ranges {
public:
  explicit Ranges(Builder& builder) : builder_(builder) {}

  bool empty() const { return nodes_.empty(); }

  /// A size that `value`, an int64 scalar, gives at run time.
  Size declare(const SizeRange& range, Value value);
  /// As an int64 scalar.
  Value valueOf(const Size& size);
  /// The elements of a small tensor that is computed from sizes and constants alone. Nothing for any other.
  std::optional<Sizes> sizesIn(Value value);

  const Region& regionOf(NodeId id) const;
  const Size& sizeOf(const Bound& bound) const { return contents_.at(bound.size).front(); }
  /// The same elements, of which the caller vouches that just this region holds values. With `hinted`, kernels learn of
  /// the bounds that are new, and skip the padding.
  Value withRegion(Value x, const Region& region, bool hinted = true);

  /// Says that `past` is the first part of `cache`, a State, so that appending to it can write in place.
  void declareCache(Value past, Value cache);
  std::optional<Value> cacheOf(Value past) const;

  /// Says that `coordinates` are those of the true elements of `mask`, as NonZero gives them.
  void declareNonZero(Value coordinates, Value mask);
  std::optional<Value> maskOf(Value coordinates) const;

  /// Appends a primitive, with its run-time length if it sums over one.
  Value append(Node node);

private:
  std::optional<Sizes> contentsOf(const Node& node);
  void addLength(Node& node);
  Value hint(Value x, const Bound& bound);

  Builder& builder_;
  std::map<std::string, NodeId> nodes_;  ///< By a size's text.
  std::unordered_map<NodeId, Sizes> contents_;
  std::unordered_map<NodeId, Region> regions_;
  std::unordered_map<NodeId, NodeId> caches_;
  std::unordered_map<NodeId, NodeId> masks_;
};

}  // namespace temper
