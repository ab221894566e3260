#pragma once

#include <span>
#include <stop_token>
#include <unordered_map>

#include "core/graph/graph.h"

namespace temper {

/// What becomes of a floating-point result that depends on an input.
enum class Rounding : uint8_t {
  None,     ///< It stays in float64.
  Nearest,  ///< These round to float32, to show what code in that type could give. An exact result stays exact.
            ///< They also round whatever activations a MatMul allows to be rounded to bytes.
  Up,
  Down,
};

/// The reference: computes the graph's outputs in float64 and int64, and converts them to their declared types.
/// Throws InputError for an index that is out of range, and Interrupted once `stop` is requested.
std::vector<Tensor> interpret(const Graph& graph, std::span<const Tensor> inputs, const std::stop_token& stop = {},
                              Rounding rounding = Rounding::None);

/// Computes only what `wanted` needs, likewise.
std::vector<Tensor> evaluate(const Graph& graph, std::span<const NodeId> wanted, std::span<const Tensor> inputs = {},
                             const std::stop_token& stop = {}, Rounding rounding = Rounding::None);

}  // namespace temper
