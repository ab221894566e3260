#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "core/graph/graph.h"
#include "core/passes/plan_options.h"

namespace temper {

/// How a model's matmuls with weights are computed. All else, norms and softmax too, stays in float32.
enum class Precision : uint8_t {
  Own,    ///< Each as the model holds its weights: in 16 bits, quantised, or in float32.
  Fp32,   ///< Narrower weights are widened.
  Bf16,   ///< Both operands are rounded to bfloat16, in attention's matmuls too, and summed in float32.
  Fp16,   ///< Weights are stored in float16, and widened as they are read.
  Int8,   ///< Weights are quantised for each channel, and activations for each token as they come. Sums are int32.
  Int32,  ///< The same values, held in 32 bits.
  Int4,   ///< Weights are quantised in blocks of 32, to 4 bits, and activations in the same blocks to 8.
};

/// Of the precisions after Own, in order.
inline constexpr std::array<std::string_view, 6> kPrecisionNames{"fp32", "bf16", "fp16", "int8", "int32", "int4"};

/// Those that need no block-quantised weights, and so every target has.
constexpr std::span<const std::string_view> kPlainPrecisionNames = std::span(kPrecisionNames).first(5);

/// A shallower matmul gains nothing, and is more likely a table of angles or positions than a layer.
constexpr int64_t kShallowestLowered = 16;

/// Throws InputError on any other name.
Precision precisionNamed(std::string_view name);

/// Rewrites the matmuls of a simplified graph, its tables of embeddings, and its states, which get the type `cache`.
/// A layer that the options name gets their format instead. Gives nothing if none has to change.
std::optional<Graph> lowerPrecision(const Graph& graph, Precision precision, DType cache, const PlanOptions& options);

}  // namespace temper
