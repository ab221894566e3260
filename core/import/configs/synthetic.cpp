#include "core/import/configs/synthetic.h"

#include <fmt/ranges.h>

#include <charconv>
#include <set>

#include "core/import/configs/config.h"
#include "core/import/messages.h"

namespace temper {
namespace {

constexpr double kEpsilon = 1e-5;

/// The `name=value` pairs after the colon.
class Parameters {
public:
  explicit Parameters(std::string_view text) {
    while (!text.empty()) {
      const std::string pair = lowerCase(withoutSpaces(text.substr(0, text.find(','))));
      text.remove_prefix(std::min(text.find(','), text.size() - 1) + 1);
      if (pair.empty()) continue;
      const size_t equals = pair.find('=');
      if (equals == std::string::npos) throw InputError("{} is not of the form name=value", inQuotes(pair));
      const std::string name = withoutSpaces(pair.substr(0, equals));
      if (!values_.emplace(name, withoutSpaces(pair.substr(equals + 1))).second)
        throw InputError("{} is given twice", inQuotes(name));
    }
  }

  std::string text(const std::string& name, const std::string& otherwise) {
    known_.insert(name);
    return values_.contains(name) ? values_.at(name) : otherwise;
  }

  int64_t size(const std::string& name, std::optional<int64_t> otherwise = {}, int64_t least = 1) {
    const std::string given = text(name, "");
    if (!values_.contains(name)) {
      if (!otherwise) throw InputError("{} is missing. Add {}=N", name, name);
      return *otherwise;
    }
    int64_t value = 0;
    const auto [end, error] = std::from_chars(given.data(), given.data() + given.size(), value);
    if (error != std::errc() || end != given.data() + given.size() || value < least || value > Settings::kMaxSize) {
      throw InputError("{} must be a whole number from {} to {}, not {}", name, least, Settings::kMaxSize,
                       inQuotes(given));
    }
    return value;
  }

  void checkAllUsed() const {
    for (const auto& [name, value] : values_) {
      if (!known_.contains(name))
        throw InputError("there is no parameter {}. Use {}", inQuotes(name), fmt::join(known_, ", "));
    }
  }

private:
  std::map<std::string, std::string> values_;
  std::set<std::string> known_;
};

using Inputs = const NamedInputs&;

DeclaredInput floatInput(std::string name, const Shape& shape) {
  return {std::move(name), DType::F32, std::vector<Extent>(shape.begin(), shape.end())};
}

/// One pre-norm Transformer layer. A decoder is causal, and returns its new keys and values for the cache.
Architecture block(Parameters& parameters, bool decoder) {
  const int64_t batch = parameters.size("batch", 1);
  const int64_t length = parameters.size("seq");
  const int64_t hidden = parameters.size("hidden");
  const int64_t heads = parameters.size("heads");
  const int64_t past = decoder ? parameters.size("past", 0, 0) : 0;
  const int64_t inner = parameters.size("ffn", 4 * hidden);
  const std::string act = parameters.text("act", "gelu");
  const Activation activation = activationNamed(act == "swiglu" ? "silu" : act);
  Architecture architecture{{floatInput("x", {batch, length, hidden})}};
  if (past > 0) {
    for (const char* name : {"past_key", "past_value"})
      architecture.inputs.push_back(floatInput(name, {batch, heads, past, hidden / heads}));
  }
  architecture.forward = [=](const Module& root, Inputs inputs) {
    Value x = inputs.at("x");
    Value normalised = (root / "norm1").layerNorm(x, kEpsilon);
    const Value query = splitHeads((root / "query").linear(normalised, hidden), heads);
    const Value key = splitHeads((root / "key").linear(normalised, hidden), heads);
    const Value value = splitHeads((root / "value").linear(normalised, hidden), heads);
    (root / "attention").begin("Attention");
    const Value keys = past > 0 ? concat({inputs.at("past_key"), key}, 2) : key;
    const Value values = past > 0 ? concat({inputs.at("past_value"), value}, 2) : value;
    AttentionOptions options;
    if (decoder && length > 1) options.masks.push_back(causalMask(root.builder(), length, past + length, past));
    x = (root / "projection").linear(mergeHeads(attention(query, keys, values, options).result), hidden) + x;
    normalised = (root / "norm2").layerNorm(x, kEpsilon);
    Value active = activation((root / "up").linear(normalised, inner));
    if (act == "swiglu") active = active * (root / "gate").linear(normalised, inner);
    root.builder().output("y", (root / "down").linear(active, hidden) + x);
    if (!decoder) return;
    root.builder().output("key", key);
    root.builder().output("value", value);
  };
  return architecture;
}

Architecture matmulKernel(Parameters& parameters) {
  const int64_t m = parameters.size("m");
  const int64_t n = parameters.size("n");
  return {{floatInput("x", {m, parameters.size("k")})}, [n](const Module& root, Inputs inputs) {
            root.builder().output("y", (root / "matmul").linear(inputs.at("x"), n, false));
          }};
}

Architecture attentionKernel(Parameters& parameters) {
  const Shape shape{parameters.size("batch", 1), parameters.size("heads"), parameters.size("seq"),
                    parameters.size("dim")};
  return {{floatInput("query", shape), floatInput("key", shape), floatInput("value", shape)},
          [](const Module& root, Inputs inputs) {
            (root / "attention").begin("Attention");
            root.builder().output("y", attention(inputs.at("query"), inputs.at("key"), inputs.at("value")).result);
          }};
}

Architecture softmaxKernel(Parameters& parameters) {
  return {{floatInput("x", {parameters.size("rows"), parameters.size("cols")})}, [](const Module& root, Inputs inputs) {
            (root / "softmax").begin("Softmax");
            root.builder().output("y", softmax(inputs.at("x")));
          }};
}

Architecture layerNormKernel(Parameters& parameters) {
  return {{floatInput("x", {parameters.size("rows"), parameters.size("cols")})}, [](const Module& root, Inputs inputs) {
            root.builder().output("y", (root / "layernorm").layerNorm(inputs.at("x"), kEpsilon));
          }};
}

const std::map<std::string, Architecture (*)(Parameters&)> kKinds{
    {"encoder", [](Parameters& parameters) { return block(parameters, false); }},
    {"decoder", [](Parameters& parameters) { return block(parameters, true); }},
    {"matmul", matmulKernel},
    {"attention", attentionKernel},
    {"softmax", softmaxKernel},
    {"layernorm", layerNormKernel},
};

std::string kindOf(std::string_view source) { return lowerCase(withoutSpaces(source.substr(0, source.find(':')))); }

}  // namespace

bool isSynthetic(std::string_view source) {
  return source.find(':') != std::string_view::npos && kKinds.contains(kindOf(source));
}

Model importSynthetic(std::string_view source, const DimensionRequest& request,
                      const std::optional<std::filesystem::path>& data) {
  Parameters parameters(source.substr(source.find(':') + 1));
  const Architecture architecture = kKinds.at(kindOf(source))(parameters);
  parameters.checkAllUsed();
  return importArchitecture(architecture, request, data);
}

}  // namespace temper
