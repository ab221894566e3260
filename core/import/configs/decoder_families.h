#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace temper {

/// How a family of `transformers` differs from Llama.
struct DecoderFamily {
  enum class Bias : uint8_t {
    None,
    Attention,  ///< Where `attention_bias` says so.
    Both,       ///< And where `mlp_bias` does.
    Qkv,        ///< On the queries, keys and values, always.
  };

  /// Which layers attend within `sliding_window`, unless `layer_types` lists them.
  enum class Window : uint8_t {
    Never,
    All,
    LateLayers,  ///< With `use_sliding_window`, those from `max_window_layers` on.
    Pattern,     ///< All but every `sliding_window_pattern`th.
  };

  /// Whether its MLPs are mixtures of experts, and whose keys say so.
  enum class Experts : uint8_t { None, Mixtral, Qwen };

  std::string_view type;         ///< Its `model_type`.
  std::string_view classPrefix;  ///< As in "LlamaForCausalLM".
  /// As JSON, the family's values for keys that a configuration lacks, where they are not Llama's.
  std::string_view defaults = "{}";
  Bias bias = Bias::None;
  Window window = Window::Never;
  bool listsLayers = true;  ///< It reads `layer_types`.
  Experts experts = Experts::None;
  bool normsHeads = false;        ///< Queries and keys pass an RMSNorm before they are rotated.
  bool gemmaScales = false;       ///< A norm multiplies by 1 + its weight, and embeddings by √hidden.
  bool normsOutputs = false;      ///< Attention and the MLP are also followed by a norm, and may cap scores and logits.
  bool localRotary = false;       ///< Layers with a window have a rotary embedding of their own.
  bool fusedProjections = false;  ///< `qkv_proj` and `gate_up_proj`, with Phi-3's variants of rotary embedding.
};

std::span<const DecoderFamily> decoderFamilies();

}  // namespace temper
