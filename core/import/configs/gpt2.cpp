#include <cmath>

#include "core/import/configs/text_parts.h"

namespace temper {
namespace {

/// `transformers` also takes GPT-2's sizes by their usual names, and those win.
int64_t gpt2Size(const Settings& settings, const std::string& own, const std::string& usual, int64_t otherwise,
                 int64_t most = Settings::kMaxSize) {
  return settings.size(settings.has(usual) ? usual : own, otherwise, most);
}

Value gpt2Layer(const Module& layer, const Settings& settings, Value x, int64_t heads,
                const AttentionOptions& options) {
  const int64_t hidden = x.extent(-1);
  const double epsilon = settings.floating("layer_norm_epsilon", 1e-5);
  const std::vector<Value> parts =
      split((layer / "attn.c_attn").transposedLinear((layer / "ln_1").layerNorm(x, epsilon), 3 * hidden), -1, 3);
  const Value context = (layer / "attn").attend(parts[0], parts[1], parts[2], heads, options);
  x = (layer / "attn.c_proj").transposedLinear(context, hidden) + x;
  const Value wide =
      (layer / "mlp.c_fc")
          .transposedLinear((layer / "ln_2").layerNorm(x, epsilon), settings.size("n_inner", 4 * hidden));
  const Value active = activationNamed(settings.text("activation_function", "gelu_new"))(wide);
  return (layer / "mlp.c_proj").transposedLinear(active, hidden) + x;
}

void gpt2(const Settings& settings, Head head, const Module& root, const NamedInputs& inputs) {
  settings.require("add_cross_attention", false);
  settings.require("is_causal", true);
  const int64_t hidden = gpt2Size(settings, "n_embd", "hidden_size", 768);
  const int64_t heads = gpt2Size(settings, "n_head", "num_attention_heads", 12);
  const int64_t layers = gpt2Size(settings, "n_layer", "num_hidden_layers", 12, Settings::kMaxLayers);
  const int64_t places = gpt2Size(settings, "n_positions", "max_position_embeddings", 1024);
  const Module model = root / "transformer";
  const bool tied = settings.flag("tie_word_embeddings", true);
  const Value ids = inputs.at("input_ids");
  const Value table = wordTable(model / "wte", root / "lm_head", tied, settings.size("vocab_size", 50257), hidden);
  Value x = take(table, ids, 0);
  if (inputs.contains("token_type_ids")) x = x + take(table, inputs.at("token_type_ids"), 0);
  x = x + positionEmbedding(model / "wpe", inputs, places, hidden);
  model.begin("Mask");
  const std::vector<Value> masks = decoderMasks(inputs.at("attention_mask"));
  const double width = static_cast<double>(hidden) / static_cast<double>(heads);
  for (int64_t i = 0; i < layers; ++i) {
    double scale = settings.flag("scale_attn_weights", true) ? 1 / std::sqrt(width) : 1;
    if (settings.flag("scale_attn_by_inverse_layer_idx", false)) scale /= static_cast<double>(i + 1);
    x = gpt2Layer(model / "h" / i, settings, x, heads, {.scale = scale, .masks = masks});
  }
  x = (model / "ln_f").layerNorm(x, settings.floating("layer_norm_epsilon", 1e-5));
  if (head != Head::TokenClassification) return addDecoderHead(head, root, settings, x, ids, table, tied);
  root.builder().output("logits", (root / "classifier").linear(x, settings.labels()));
}

}  // namespace

Architecture gpt2Architecture(const Settings& settings) {
  const Head head = headOf(settings, {{"GPT2LMHeadModel", Head::CausalLm},
                                      {"GPT2Model", Head::None},
                                      {"GPT2ForSequenceClassification", Head::SequenceClassification},
                                      {"GPT2ForTokenClassification", Head::TokenClassification},
                                      {"GPT2ForQuestionAnswering", Head::QuestionAnswering}});
  return {tokenInputs(Absent::Omitted), std::bind_front(gpt2, settings, head), "transformer"};
}

}  // namespace temper
