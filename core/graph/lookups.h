#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "core/graph/graph.h"

/// Generated code clamps an index, such as a token id, that is out of range. These find such indexes, so that they can
/// be refused instead.
namespace temper {

/// Indexes into a table, which must lie in [lowest, limit).
struct Lookup {
  NodeId gather = 0;
  NodeId indexes = 0;
  int64_t lowest = 0;
  int64_t limit = 0;
};

/// The lookups that `results` need, and whose indexes follow from `inputs` without a matmul, so that computing them
/// again costs little. Nothing above `inputs` counts.
std::vector<Lookup> lookupsIn(const Graph& graph, std::span<const NodeId> inputs, std::span<const NodeId> results);

/// Throws InputError if these inputs lead one of the graph's lookups out of range.
void checkLookups(const Graph& graph, std::span<const Tensor> inputs, const std::stop_token& stop = {});

/// A graph from `inputs` to one float, which is not 0 if a lookup is out of range or one of `graph.fixedInputs` has
/// another value. Nothing if neither can happen.
std::optional<Graph> inputCheckOf(const Graph& graph, std::span<const NodeId> inputs, std::span<const NodeId> results);

}  // namespace temper
