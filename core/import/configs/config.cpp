#include "core/import/configs/config.h"

#include "core/import/binding.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"

namespace temper {
namespace {

constexpr size_t kMaxConfigBytes = size_t{16} << 20;

nlohmann::json parse(std::string_view text) {
  if (text.size() > kMaxConfigBytes) throw InputError("a config.json may have at most {} MB", kMaxConfigBytes >> 20);
  return parseJson(text);
}

Architecture architectureOf(const Settings& settings) {
  if (!settings.has("model_type")) throw InputError("this is not a Hugging Face config.json: it has no \"model_type\"");
  settings.require("pruned_heads", nlohmann::json::object());
  const std::string type = settings.text("model_type", "");
  if (type == "bert") return bertArchitecture(settings);
  if (type == "gpt2") return gpt2Architecture(settings);
  if (type == "llama") return llamaArchitecture(settings);
  if (type == "vit") return vitArchitecture(settings);
  if (type == "deit") return deitArchitecture(settings);
  if (type == "swin") return swinArchitecture(settings);
  throw InputError("the model_type {} is not one of bert, gpt2, llama, vit, deit and swin. Export the model to ONNX",
                   inQuotes(type));
}

}  // namespace

Model importConfig(std::string_view text, const DimensionValues& dims, const std::optional<std::filesystem::path>& data,
                   const WeightSource& weights) {
  const nlohmann::json json = parse(text);
  return importArchitecture(architectureOf(Settings(json)), dims, data, weights);
}

Model importArchitecture(const Architecture& architecture, const DimensionValues& dims,
                         const std::optional<std::filesystem::path>& data, const WeightSource& weights) {
  return bindAndBuild(architecture.inputs, dims, data, [&](const Binding& binding) {
    Builder builder;
    std::vector<Value> inputs;
    for (const TensorType& type : binding.types) {
      const std::string& name = architecture.inputs[inputs.size()].name;
      if (type.count() == 0) throw InputError("input {} has no elements", inQuotes(name));
      builder.setOrigin({"Input", name});
      inputs.push_back(builder.input(name, type));
    }
    architecture.forward(Module(builder, weights), inputs);
    return builder.finish();
  });
}

}  // namespace temper
