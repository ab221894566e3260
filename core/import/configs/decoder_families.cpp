#include "core/import/configs/decoder_families.h"

#include <array>

namespace temper {

std::span<const DecoderFamily> decoderFamilies() {
  using Bias = DecoderFamily::Bias;
  using Window = DecoderFamily::Window;
  static constexpr auto kFamilies = std::to_array<DecoderFamily>({
      {.type = "llama", .classPrefix = "Llama", .bias = Bias::Both},
      {.type = "mistral",
       .classPrefix = "Mistral",
       .defaults = R"({"intermediate_size": 14336, "num_key_value_heads": 8, "max_position_embeddings": 131072,
                       "sliding_window": 4096})",
       .window = Window::All},
      {.type = "qwen2",
       .classPrefix = "Qwen2",
       .defaults = R"({"vocab_size": 151936, "intermediate_size": 22016, "num_key_value_heads": 32,
                       "max_position_embeddings": 32768, "sliding_window": 4096})",
       .bias = Bias::Qkv,
       .window = Window::LateLayers},
      {.type = "qwen3",
       .classPrefix = "Qwen3",
       .defaults = R"({"vocab_size": 151936, "intermediate_size": 22016, "num_key_value_heads": 32, "head_dim": 128,
                       "max_position_embeddings": 32768, "sliding_window": 4096})",
       .bias = Bias::Attention,
       .window = Window::LateLayers,
       .normsHeads = true},
      {.type = "gemma",
       .classPrefix = "Gemma",
       .defaults = R"({"vocab_size": 256000, "hidden_size": 3072, "intermediate_size": 24576, "num_hidden_layers": 28,
                       "num_attention_heads": 16, "num_key_value_heads": 16, "head_dim": 256,
                       "max_position_embeddings": 8192, "tie_word_embeddings": true})",
       .bias = Bias::Attention,
       .gemmaScales = true},
      {.type = "gemma2",
       .classPrefix = "Gemma2",
       .defaults = R"({"vocab_size": 256000, "hidden_size": 2304, "intermediate_size": 9216, "num_hidden_layers": 26,
                       "num_attention_heads": 8, "num_key_value_heads": 4, "head_dim": 256,
                       "max_position_embeddings": 8192, "tie_word_embeddings": true, "sliding_window": 4096,
                       "sliding_window_pattern": 2, "attn_logit_softcapping": 50, "final_logit_softcapping": 30})",
       .bias = Bias::Attention,
       .window = Window::Pattern,
       .gemmaScales = true,
       .normsOutputs = true},
      {.type = "gemma3_text",
       .classPrefix = "Gemma3",
       .defaults = R"({"vocab_size": 262208, "hidden_size": 2304, "intermediate_size": 9216, "num_hidden_layers": 26,
                       "num_attention_heads": 8, "num_key_value_heads": 4, "head_dim": 256, "rope_theta": 1000000,
                       "max_position_embeddings": 131072, "tie_word_embeddings": true, "sliding_window": 4096,
                       "sliding_window_pattern": 6})",
       .bias = Bias::Attention,
       .window = Window::Pattern,
       .normsHeads = true,
       .gemmaScales = true,
       .normsOutputs = true,
       .localRotary = true},
      {.type = "phi3",
       .classPrefix = "Phi3",
       .defaults = R"({"vocab_size": 32064, "hidden_size": 3072, "intermediate_size": 8192, "rms_norm_eps": 1e-5,
                       "max_position_embeddings": 4096, "original_max_position_embeddings": 4096})",
       .window = Window::Always,
       .fusedProjections = true},
  });
  return kFamilies;
}

}  // namespace temper
