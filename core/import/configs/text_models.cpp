#include <cmath>
#include <numbers>

#include "core/import/configs/text_heads.h"
#include "core/import/messages.h"

namespace temper {
namespace {

std::vector<DeclaredInput> tokenInputs(Absent tokenTypes) {
  return {tokenInput("input_ids"), tokenInput("attention_mask", Absent::Ones), tokenInput("token_type_ids", tokenTypes),
          tokenInput("position_ids", Absent::Omitted)};
}

Value positionEmbedding(const Module& module, const NamedInputs& inputs, int64_t positions, int64_t width) {
  if (inputs.contains("position_ids"))
    return take(module.embeddingTable(positions, width), inputs.at("position_ids"), 0);
  const Value ids = inputs.at("input_ids");
  if (ids.extent(1) > positions) {
    throw InputError("a sequence of {} is longer than the model's {} positions", ids.extent(1), positions);
  }
  return slice(module.embeddingTable(positions, width), 0, 0, ids.extent(1));
}

std::vector<Value> decoderMasks(const Settings& settings, Value attentionMask) {
  settings.require("is_causal", true);
  const int64_t length = attentionMask.extent(1);
  return {paddingMask(attentionMask), causalMask(attentionMask.builder(), length, length, 0)};
}

/// A checkpoint keeps one of two tied weights, which may be the head's.
Value wordTable(const Module& embedding, const Module& head, bool tied, int64_t entries, int64_t width) {
  const bool onlyInHead = tied && !embedding.isStored("weight") && head.isStored("weight");
  return (onlyInHead ? head : embedding).embeddingTable(entries, width);
}

/// What the heads of GPT-2 and Llama have in common, which is all but their token classifiers.
void addDecoderHead(Head head, const Module& root, const Settings& settings, Value x, Value ids, Value table,
                    bool tied) {
  switch (head) {
    case Head::CausalLm: return root.builder().output("logits", tiedProjection(root / "lm_head", x, table, tied));
    case Head::SequenceClassification: return addLastTokenScores(root, settings, x, ids);
    case Head::QuestionAnswering: return addAnswerSpans(root, x);
    default: return root.builder().output("last_hidden_state", x);
  }
}

Value bertLayer(const Module& layer, const Settings& settings, Value x, Value mask) {
  const int64_t hidden = x.extent(-1);
  const double epsilon = settings.floating("layer_norm_eps", 1e-12);
  const Module self = layer / "attention.self";
  const Value query = (self / "query").linear(x, hidden);
  const Value key = (self / "key").linear(x, hidden);
  const Value value = (self / "value").linear(x, hidden);
  const Value context = self.attend(query, key, value, settings.size("num_attention_heads", 12), {.masks = {mask}});
  x = (layer / "attention.output.LayerNorm")
          .layerNorm((layer / "attention.output.dense").linear(context, hidden) + x, epsilon);
  const Value wide = (layer / "intermediate.dense").linear(x, settings.size("intermediate_size", 3072));
  const Value active = activationNamed(settings.text("hidden_act", "gelu"))(wide);
  return (layer / "output.LayerNorm").layerNorm((layer / "output.dense").linear(active, hidden) + x, epsilon);
}

Value bertPredictions(const Module& head, const Settings& settings, Value x, Value table) {
  const Value dense = (head / "transform.dense").linear(x, x.extent(-1));
  x = (head / "transform.LayerNorm")
          .layerNorm(activationNamed(settings.text("hidden_act", "gelu"))(dense),
                     settings.floating("layer_norm_eps", 1e-12));
  const Value logits = tiedProjection(head / "decoder", x, table, settings.flag("tie_word_embeddings", true));
  return logits + (head.isStored("decoder.bias") ? head / "decoder" : head).parameter("bias", {table.extent(0)}, 0.1);
}

void addBertHead(Head head, const Module& root, const Module& pooler, const Settings& settings, Value x, Value table) {
  Builder& builder = root.builder();
  const auto pooled = [&] { return tanh(pooler.linear(squeeze(slice(x, 1, 0, 1), {1}), x.extent(-1))); };
  const auto predictions = [&] { return bertPredictions(root / "cls.predictions", settings, x, table); };
  const auto relationship = [&] { return (root / "cls.seq_relationship").linear(pooled(), 2); };
  const auto classes = [&](Value features) { return (root / "classifier").linear(features, settings.labels()); };
  switch (head) {
    case Head::MaskedLm: return builder.output("logits", predictions());
    case Head::NextSentence: return builder.output("logits", relationship());
    case Head::SequenceClassification: return builder.output("logits", classes(pooled()));
    case Head::TokenClassification: return builder.output("logits", classes(x));
    case Head::QuestionAnswering: return addAnswerSpans(root, x);
    case Head::PreTraining:
      builder.output("prediction_logits", predictions());
      return builder.output("seq_relationship_logits", relationship());
    default:
      builder.output("last_hidden_state", x);
      if (pooler.isPresent()) builder.output("pooler_output", pooled());
  }
}

void bert(const Settings& settings, Head head, const Module& root, const NamedInputs& inputs) {
  settings.require("position_embedding_type", "absolute");
  settings.require("is_decoder", false);
  const int64_t hidden = settings.size("hidden_size", 768);
  const Module model = head == Head::None ? root : root / "bert";
  const Module embeddings = model / "embeddings";
  const Value table = wordTable(embeddings / "word_embeddings", root / "cls.predictions.decoder",
                                settings.flag("tie_word_embeddings", true), settings.size("vocab_size", 30522), hidden);
  Value x = take(table, inputs.at("input_ids"), 0);
  x = x + take((embeddings / "token_type_embeddings").embeddingTable(settings.size("type_vocab_size", 2), hidden),
               inputs.at("token_type_ids"), 0);
  x = x + positionEmbedding(embeddings / "position_embeddings", inputs, settings.size("max_position_embeddings", 512),
                            hidden);
  x = (embeddings / "LayerNorm").layerNorm(x, settings.floating("layer_norm_eps", 1e-12));
  (model / "encoder").begin("Mask");
  const Value mask = paddingMask(inputs.at("attention_mask"));
  for (int64_t i = 0; i < settings.size("num_hidden_layers", 12, Settings::kMaxLayers); ++i) {
    x = bertLayer(model / "encoder.layer" / i, settings, x, mask);
  }
  addBertHead(head, root, model / "pooler.dense", settings, x, table);
}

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
  const std::vector<Value> masks = decoderMasks(settings, inputs.at("attention_mask"));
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

/// Stretches one frequency of the rotation for a context longer than the model was first trained on.
double scaledFrequency(double frequency, const Settings& rope) {
  const std::string kind = rope.text("rope_type", rope.text("type", "default"));
  if (kind == "default") return frequency;
  const double slowed = frequency / rope.floating("factor", 1);
  if (kind == "linear") return slowed;
  if (kind != "llama3")
    throw UnsupportedConfig("the rope_type {} is not supported. Use default, linear or llama3", inQuotes(kind));
  const double turns = rope.floating("original_max_position_embeddings", 8192) * frequency / (2 * std::numbers::pi);
  const double low = rope.floating("low_freq_factor", 1);
  return std::lerp(slowed, frequency,
                   std::clamp((turns - low) / (rope.floating("high_freq_factor", 4) - low), 0.0, 1.0));
}

/// The angle by which each position turns each pair of a head's channels, twice over, along a new last axis.
Value rotaryAngles(const Settings& settings, Value positions, int64_t width) {
  if (width % 2 != 0) throw InputError("a head's width must be even, not {}", width);
  const std::optional<Settings> rope =
      settings.section(settings.has("rope_scaling") ? "rope_scaling" : "rope_parameters");
  for (const Settings& place : {settings, rope.value_or(settings)}) place.require("partial_rotary_factor", 1);
  const double theta = rope.value_or(settings).floating("rope_theta", settings.floating("rope_theta", 10000));
  std::vector<double> frequencies;
  for (int64_t i = 0; i < width; ++i) {
    const double frequency = std::pow(theta, -static_cast<double>(2 * i % width) / static_cast<double>(width));
    frequencies.push_back(rope ? scaledFrequency(frequency, *rope) : frequency);
  }
  const Value places = unsqueeze(cast(positions, DType::F32), {-1});
  return places * positions.builder().constant(Tensor::fromDoubles({DType::F32, {width}}, frequencies));
}

/// What all of Llama's layers share.
struct LlamaContext {
  Value cos;
  Value sin;
  std::vector<Value> masks;
};

Value llamaAttention(const Module& self, const Settings& settings, Value x, const LlamaContext& context) {
  const int64_t heads = settings.size("num_attention_heads", 32);
  const int64_t sharedHeads = settings.size("num_key_value_heads", heads);
  const bool bias = settings.flag("attention_bias", false);
  const auto project = [&](std::string_view name, int64_t count) {
    return splitHeads((self / name).linear(x, count * context.cos.extent(-1), bias), count);
  };
  const auto rotate = [&](Value y) {
    self.begin("RotaryEmbedding");
    const std::vector<Value> halves = split(y, -1, 2);
    const Value kept = y * context.cos;
    return kept + concat({-halves[1], halves[0]}, -1) * context.sin;
  };
  const Value query = rotate(project("q_proj", heads));
  const Value key = rotate(project("k_proj", sharedHeads));
  const Value value = project("v_proj", sharedHeads);
  self.begin("Attention");
  return (self / "o_proj")
      .linear(mergeHeads(attention(query, key, value, {.masks = context.masks}).result), x.extent(-1), bias);
}

Value llamaLayer(const Module& layer, const Settings& settings, Value x, const LlamaContext& context) {
  const double epsilon = settings.floating("rms_norm_eps", 1e-6);
  x = llamaAttention(layer / "self_attn", settings, (layer / "input_layernorm").rmsNorm(x, epsilon), context) + x;
  const Value normalised = (layer / "post_attention_layernorm").rmsNorm(x, epsilon);
  const int64_t inner = settings.size("intermediate_size", 11008);
  const bool bias = settings.flag("mlp_bias", false);
  const Value gate =
      activationNamed(settings.text("hidden_act", "silu"))((layer / "mlp.gate_proj").linear(normalised, inner, bias));
  const Value gated = gate * (layer / "mlp.up_proj").linear(normalised, inner, bias);
  return (layer / "mlp.down_proj").linear(gated, x.extent(-1), bias) + x;
}

void llama(const Settings& settings, Head head, const Module& root, const NamedInputs& inputs) {
  const int64_t hidden = settings.size("hidden_size", 4096);
  const int64_t width = settings.size("head_dim", hidden / settings.size("num_attention_heads", 32));
  const Module model = root / (head == Head::QuestionAnswering ? "transformer" : "model");
  const bool tied = settings.flag("tie_word_embeddings", false);
  const Value ids = inputs.at("input_ids");
  const Value table =
      wordTable(model / "embed_tokens", root / "lm_head", tied, settings.size("vocab_size", 32000), hidden);
  Value x = take(table, ids, 0);
  model.begin("Mask");
  const Value places =
      inputs.contains("position_ids") ? unsqueeze(inputs.at("position_ids"), {1}) : root.builder().iota(ids.extent(1));
  const Value angles = rotaryAngles(settings, places, width);
  const LlamaContext context{apply(ScalarOp::Cos, angles), apply(ScalarOp::Sin, angles),
                             decoderMasks(settings, inputs.at("attention_mask"))};
  for (int64_t i = 0; i < settings.size("num_hidden_layers", 32, Settings::kMaxLayers); ++i) {
    x = llamaLayer(model / "layers" / i, settings, x, context);
  }
  x = (model / "norm").rmsNorm(x, settings.floating("rms_norm_eps", 1e-6));
  if (head != Head::TokenClassification) return addDecoderHead(head, root, settings, x, ids, table, tied);
  root.builder().output(
      "logits", (root / "score").linear(x, settings.labels(), settings.flag("token_classification_bias", true)));
}

}  // namespace

Architecture bertArchitecture(const Settings& settings) {
  const Head head = headOf(settings, {{"BertModel", Head::None},
                                      {"BertForMaskedLM", Head::MaskedLm},
                                      {"BertForNextSentencePrediction", Head::NextSentence},
                                      {"BertForPreTraining", Head::PreTraining},
                                      {"BertForSequenceClassification", Head::SequenceClassification},
                                      {"BertForTokenClassification", Head::TokenClassification},
                                      {"BertForQuestionAnswering", Head::QuestionAnswering}});
  return {tokenInputs(Absent::Zeros), std::bind_front(bert, settings, head), "bert"};
}

Architecture gpt2Architecture(const Settings& settings) {
  const Head head = headOf(settings, {{"GPT2LMHeadModel", Head::CausalLm},
                                      {"GPT2Model", Head::None},
                                      {"GPT2ForSequenceClassification", Head::SequenceClassification},
                                      {"GPT2ForTokenClassification", Head::TokenClassification},
                                      {"GPT2ForQuestionAnswering", Head::QuestionAnswering}});
  return {tokenInputs(Absent::Omitted), std::bind_front(gpt2, settings, head), "transformer"};
}

Architecture llamaArchitecture(const Settings& settings) {
  const Head head = headOf(settings, {{"LlamaForCausalLM", Head::CausalLm},
                                      {"LlamaModel", Head::None},
                                      {"LlamaForSequenceClassification", Head::SequenceClassification},
                                      {"LlamaForTokenClassification", Head::TokenClassification},
                                      {"LlamaForQuestionAnswering", Head::QuestionAnswering}});
  std::vector<DeclaredInput> inputs = tokenInputs(Absent::Omitted);
  std::erase_if(inputs, [](const DeclaredInput& input) { return input.name == "token_type_ids"; });
  return {inputs, std::bind_front(llama, settings, head), head == Head::QuestionAnswering ? "transformer" : "model"};
}

}  // namespace temper
