#pragma once

#include <span>
#include <stop_token>
#include <unordered_map>

#include "core/graph/graph.h"

namespace temper {

/// The reference: computes the graph's outputs in float64 and int64, and converts them to their declared types.
/// Throws InputError for an index that is out of range, and Interrupted once `stop` is requested.
std::vector<Tensor> interpret(const Graph& graph, std::span<const Tensor> inputs, const std::stop_token& stop = {});

/// Computes only what `wanted` needs, likewise.
std::vector<Tensor> evaluate(const Graph& graph, std::span<const NodeId> wanted, std::span<const Tensor> inputs = {},
                             const std::stop_token& stop = {});

}  // namespace temper
