#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/graph/graph.h"

namespace temper {

/// How a model's matmuls with weights are computed. All else, norms and softmax too, stays in float32.
enum class Precision : uint8_t {
  Own,    ///< Each as the model holds its weights: in 16 bits, quantised, or in float32.
  Fp32,   ///< Narrower weights are widened.
  Bf16,   ///< Both operands are rounded to bfloat16, in attention's matmuls too, and summed in float32.
  Fp16,   ///< Weights are stored in float16, and widened as they are read.
  Int8,   ///< Weights are quantised for each channel, and activations for each token as they come. Sums are int32.
  Int32,  ///< The same values, held in 32 bits.
};

/// Of the precisions after Own, in order.
constexpr std::array<std::string_view, 5> kPrecisionNames{"fp32", "bf16", "fp16", "int8", "int32"};

/// A shallower matmul gains nothing, and is more likely a table of angles or positions than a layer.
constexpr int64_t kShallowestLowered = 16;

/// Throws InputError on any other name.
Precision precisionNamed(std::string_view name);

/// Rewrites the matmuls of a simplified graph, and its tables of embeddings. Gives nothing if none has to change.
std::optional<Graph> lowerPrecision(const Graph& graph, Precision precision);

}  // namespace temper
