#include "core/import/gguf/gguf_model.h"

#include <fmt/ranges.h>

#include <cmath>
#include <regex>
#include <set>

#include "core/import/configs/config.h"
#include "core/import/gguf/file.h"
#include "core/import/messages.h"

namespace temper {
namespace {

using nlohmann::json;

/// By `general.architecture`, the `model_type` of `transformers`.
const std::map<std::string, std::string> kGgufModelTypes{
    {"llama", "llama"}, {"qwen2", "qwen2"},   {"qwen3", "qwen3"},        {"qwen3moe", "qwen3_moe"},
    {"gemma", "gemma"}, {"gemma2", "gemma2"}, {"gemma3", "gemma3_text"}, {"phi3", "phi3"}};

/// The name that `transformers` has for a tensor, or nothing.
std::optional<std::string> usualNameOf(const std::string& name, const std::string& architecture) {
  static const std::regex kParts(R"((?:blk\.(\d{1,4})\.)?(\w{1,40})\.(weight|bias))");
  static const std::map<std::string, std::string> kOuter{
      {"token_embd", "model.embed_tokens"}, {"output_norm", "model.norm"}, {"output", "lm_head"}};
  const bool normsOutputs = architecture == "gemma2" || architecture == "gemma3";
  const std::map<std::string, std::string> inner{
      {"attn_norm", "input_layernorm"},
      {"attn_q", "self_attn.q_proj"},
      {"attn_k", "self_attn.k_proj"},
      {"attn_v", "self_attn.v_proj"},
      {"attn_qkv", "self_attn.qkv_proj"},
      {"attn_output", "self_attn.o_proj"},
      {"attn_q_norm", "self_attn.q_norm"},
      {"attn_k_norm", "self_attn.k_norm"},
      {"post_attention_norm", "post_attention_layernorm"},
      {"ffn_norm", normsOutputs ? "pre_feedforward_layernorm" : "post_attention_layernorm"},
      {"post_ffw_norm", "post_feedforward_layernorm"},
      {"ffn_gate", "mlp.gate_proj"},
      {"ffn_up", architecture == "phi3" ? "mlp.gate_up_proj" : "mlp.up_proj"},
      {"ffn_down", "mlp.down_proj"},
      {"ffn_gate_inp", "mlp.gate"},
      {"ffn_gate_exps", "mlp.experts.gate_proj"},
      {"ffn_up_exps", "mlp.experts.up_proj"},
      {"ffn_down_exps", "mlp.experts.down_proj"}};
  std::smatch parts;
  if (name.size() > 64 || !std::regex_match(name, parts, kParts)) return {};
  const std::map<std::string, std::string>& modules = parts[1].matched ? inner : kOuter;
  if (!modules.contains(parts[2])) return {};
  const std::string layer = parts[1].matched ? fmt::format("model.layers.{}.", parts[1].str()) : "";
  return fmt::format("{}{}.{}", layer, modules.at(parts[2]), parts[3].str());
}

/// A GGUF file's tensors, as those of a checkpoint.
class GgufWeights final : public WeightSource {
public:
  explicit GgufWeights(MappedFile file)
      : file_(std::move(file)),
        header_(readGguf(file_.bytes())),
        metadata_(header_.metadata),
        architecture_(metadata_.text("general.architecture", "")) {
    if (!kGgufModelTypes.contains(architecture_)) {
      std::vector<std::string> known;
      for (const auto& [name, type] : kGgufModelTypes) known.push_back(name);
      throw InputError("the architecture {} is not one of {}", inQuotes(architecture_), fmt::join(known, ", "));
    }
    if (metadata_.floating("split.count", 1) > 1)
      throw InputError("this is one part of a split model. Join the parts with `llama-gguf-split --merge`");
    for (const auto& [name, tensor] : header_.tensors) {
      if (name.starts_with("rope_")) continue;
      const std::optional<std::string> usual = usualNameOf(name, architecture_);
      if (!usual) throw InputError("tensor {} belongs to no layer that Temper builds", inQuotes(name));
      stored_[*usual] = name;
    }
  }

  bool has(const std::string& name, std::string_view /*base*/) const override { return stored_.contains(name); }
  std::vector<MappedFile> files() const override { return {file_}; }

  Weight weight(const std::string& name, std::string_view /*base*/, const Shape& shape) const override {
    if (!stored_.contains(name))
      throw ModelError("it has no tensor for {}, which its metadata calls for", inQuotes(name));
    const std::string& own = stored_.at(name);
    const GgufTensor& tensor = header_.tensors.at(own);
    if (tensor.type.shape != shape) {
      throw ModelError("tensor {} has the shape {}, but the metadata makes it {}", inQuotes(own),
                       textOf(tensor.type.shape), textOf(shape));
    }
    read_.insert(own);
    const TensorType matrix{tensor.type.dtype, {tensor.type.count() / shape.back(), shape.back()}};
    if (architecture_.starts_with("gemma") && own.ends_with("norm.weight")) {
      // The file holds 1 + the weight.
      std::vector<double> values = numbersOf(own);
      for (double& value : values) value -= 1;
      return Tensor::fromDoubles({DType::F32, shape}, values);
    }
    const bool rotated =
        architecture_ == "llama" && (own.find("attn_q.") != own.npos || own.find("attn_k.") != own.npos);
    if (!rotated && !isBlocks(matrix.dtype)) return file_.tensorAt(tensor.offset, tensor.type);
    // Llama's queries and keys are stored with the two channels that turn together side by side.
    const int64_t head = rotated ? headDim() : 2;
    const auto sourceRow = [head](int64_t row) {
      return row / head * head + row % (head / 2) * 2 + row % head / (head / 2);
    };
    if (rotated && (head % 2 != 0 || shape[0] % head != 0))
      throw ModelError("tensor {} does not hold whole heads", inQuotes(own));
    if (rotated && shape.size() == 1) {
      const std::vector<double> stored = numbersOf(own);
      std::vector<double> values(stored.size());
      for (int64_t row = 0; row < shape[0]; ++row) values[row] = stored[sourceRow(row)];
      return Tensor::fromDoubles({DType::F32, shape}, values);
    }
    const auto makeRows = [file = file_, tensor, sourceRow](int64_t first, int64_t count) {
      GgufTensor piece = tensor;
      piece.type.shape = {count, tensor.type.shape.back()};
      Tensor rows = rowsOf(file.bytes(), piece, [&](int64_t row) { return sourceRow(first + row); });
      file.evict();
      return rows;
    };
    return DeferredTensor{matrix, own, std::bind_front(makeRows, 0, matrix.shape[0]), false, makeRows};
  }

  /// What the model's config.json would say.
  json config() const {
    const auto table = header_.tensors.find("token_embd.weight");
    if (table == header_.tensors.end()) throw InputError("it has no tensor \"token_embd.weight\"");
    json config{
        {"model_type", kGgufModelTypes.at(architecture_)},
        {"vocab_size", table->second.type.shape[0]},
        {"head_dim", headDim()},
        {"num_key_value_heads", sizeOf("attention.head_count")},
        {"tie_word_embeddings", !header_.tensors.contains("output.weight")},
        {"attention_bias", header_.tensors.contains("blk.0.attn_output.bias")},
        {"mlp_bias", header_.tensors.contains("blk.0.ffn_down.bias")},
        {"norm_topk_prob", true},
        {"sliding_window", nullptr},
        {"partial_rotary_factor", static_cast<double>(metadata_.size(keyOf("rope.dimension_count"), headDim())) /
                                      static_cast<double>(headDim())},
        {"rope_scaling", ropeScaling()}};
    for (const auto& [own, usual] : std::initializer_list<std::pair<const char*, const char*>>{
             {"embedding_length", "hidden_size"},
             {"block_count", "num_hidden_layers"},
             {"feed_forward_length", "intermediate_size"},
             {"context_length", "max_position_embeddings"},
             {"attention.head_count", "num_attention_heads"},
             {"attention.head_count_kv", "num_key_value_heads"},
             {"attention.layer_norm_rms_epsilon", "rms_norm_eps"},
             {"attention.sliding_window", "sliding_window"},
             {"rope.freq_base", "rope_theta"},
             {"rope.freq_base_swa", "rope_local_base_freq"},
             {"rope.scaling.original_context_length", "original_max_position_embeddings"},
             {"attn_logit_softcapping", "attn_logit_softcapping"},
             {"final_logit_softcapping", "final_logit_softcapping"},
             {"expert_count", "num_local_experts"},
             {"expert_used_count", "num_experts_per_tok"},
             {"expert_feed_forward_length", "moe_intermediate_size"}}) {
      if (metadata_.has(keyOf(own)) && header_.metadata[keyOf(own)] != 0) config[usual] = header_.metadata[keyOf(own)];
    }
    if (architecture_ == "llama" && config.contains("num_local_experts")) config["model_type"] = "mixtral";
    if (config["sliding_window"].is_null()) config["sliding_window_pattern"] = 1;
    // The file does not say how Gemma scales its scores. The 27B models, of 46 and 62 layers, alone do it otherwise.
    const bool largest = sizeOf("block_count") == (architecture_ == "gemma2" ? 46 : 62);
    config["query_pre_attn_scalar"] = largest ? sizeOf("embedding_length") / sizeOf("attention.head_count") : headDim();
    return config;
  }

  std::vector<int64_t> stopIds() const {
    std::vector<int64_t> ids;
    for (const char* key :
         {"tokenizer.ggml.eos_token_id", "tokenizer.ggml.eot_token_id", "tokenizer.ggml.eom_token_id"}) {
      if (metadata_.has(key)) ids.push_back(toInteger(metadata_.floating(key, 0)));
    }
    return ids;
  }

  /// A tensor that is left over means that the file holds another model than the one that was built.
  void requireAllRead() const {
    for (const auto& [usual, own] : stored_) {
      if (!read_.contains(own))
        throw InputError("tensor {} belongs to no layer that its metadata describes", inQuotes(own));
    }
  }

private:
  std::string keyOf(std::string_view key) const { return fmt::format("{}.{}", architecture_, key); }

  int64_t sizeOf(std::string_view key) const {
    if (!metadata_.has(keyOf(key))) throw InputError("its metadata has no {}", inQuotes(keyOf(key)));
    return metadata_.size(keyOf(key), 1);
  }

  int64_t headDim() const {
    return metadata_.size(keyOf("attention.key_length"),
                          std::max<int64_t>(sizeOf("embedding_length") / sizeOf("attention.head_count"), 1));
  }

  std::vector<double> numbersOf(const std::string& name) const {
    const auto found = header_.tensors.find(name);
    if (found == header_.tensors.end() || found->second.type.shape.size() != 1)
      throw InputError("tensor {} is missing, or is no vector", inQuotes(name));
    return rowsOf(file_.bytes(), found->second, std::identity()).doubles();
  }

  json ropeScaling() const {
    if (header_.tensors.contains("rope_freqs.weight")) {
      const std::vector<double> divisors = numbersOf("rope_freqs.weight");
      return {
          {"rope_type", "longrope"}, {"short_factor", divisors}, {"long_factor", divisors}, {"attention_factor", 1}};
    }
    if (header_.tensors.contains("rope_factors_long.weight")) {
      return {{"rope_type", "longrope"},
              {"short_factor", numbersOf("rope_factors_short.weight")},
              {"long_factor", numbersOf("rope_factors_long.weight")},
              {"attention_factor", metadata_.floating(keyOf("rope.scaling.attn_factor"), 1)}};
    }
    const std::string type = metadata_.text(keyOf("rope.scaling.type"), "linear");
    const double factor =
        metadata_.floating(keyOf("rope.scaling.factor"), metadata_.floating(keyOf("rope.scale_linear"), 0));
    const double attention = metadata_.floating(keyOf("rope.scaling.attn_factor"), 1);
    if (type == "yarn" && factor > 1)
      return {{"rope_type", type}, {"factor", factor}, {"attention_factor", attention * (1 + 0.1 * std::log(factor))}};
    if (attention != 1) throw InputError("\"rope.scaling.attn_factor\" is supported only with YaRN and LongRoPE");
    return type == "none" || factor == 0 ? json() : json{{"rope_type", type}, {"factor", factor}};
  }

  MappedFile file_;
  GgufFile header_;
  Settings metadata_;
  std::string architecture_;
  std::map<std::string, std::string> stored_;  ///< By the usual name, the file's.
  mutable std::set<std::string> read_;
};

}  // namespace

Model importGguf(const MappedFile& file, const DimensionRequest& request,
                 const std::optional<std::filesystem::path>& data) {
  const GgufWeights weights(file);
  const json config = weights.config();
  Model model = importArchitecture(architectureOf(Settings(config)), request, data, &weights);
  weights.requireAllRead();
  model.stopIds = weights.stopIds();
  return model;
}

}  // namespace temper
