#include <fmt/ranges.h>

#include "core/import/configs/built_in.h"
#include "core/import/configs/config.h"
#include "core/import/configs/synthetic.h"
#include "core/import/data_folder.h"
#include "core/import/gguf/gguf_model.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"
#include "core/import/model_folder.h"
#include "core/import/onnx/import.h"
#include "core/import/precision.h"
#include "core/import/variants.h"
#include "core/import/wrong_formats.h"
#include "core/support/digest.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

DimensionRequest requestOf(const Workload& workload) { return {workload.dims, workload.lowest, workload.inputs}; }

/// As `transformers` finds them beside a model, or beside the folder `onnx` that it lies in.
std::vector<int64_t> stopIdsBeside(const fs::path& definition) {
  fs::path folder = absolute(definition).parent_path();
  if (folder.filename() == "onnx") folder = folder.parent_path();
  for (const char* name : {"generation_config.json", "config.json", "genai_config.json"}) {
    if (std::error_code ignored; !exists(folder / name, ignored)) continue;
    const nlohmann::json file = within([&] { return name; }, [&] { return parseJsonFile(folder / name); });
    // onnxruntime-genai keeps its settings one level down.
    const nlohmann::json& config = file.contains("model") && !file.contains("eos_token_id") ? file["model"] : file;
    if (!config.contains("eos_token_id") || config["eos_token_id"].is_null()) continue;
    std::vector<int64_t> ids;
    for (const nlohmann::json& id : config["eos_token_id"]) {
      if (!id.is_number_integer())
        throw InputError("{}: \"eos_token_id\" must be a token's number, or a list of those", name);
      ids.push_back(id);
    }
    return ids;
  }
  return {};
}

Model importFiles(const ModelFiles& files, const Workload& workload, const std::optional<fs::path>& sample) {
  const fs::path& path = files.definition;
  const auto open = [&] {
    MappedFile file(path);
    refuseWrongFormats(file.bytes());
    return file;
  };
  const MappedFile file = path == workload.source ? open() : within([&] { return path.filename().string(); }, open);
  const std::string_view text = textIn(file.bytes());
  const bool json = text.starts_with('{') || lowerCase(path.extension().string()) == ".json";
  const bool gguf = file.bytes().starts_with("GGUF") || lowerCase(path.extension().string()) == ".gguf";
  Model model = gguf   ? importGguf(file, requestOf(workload), sample)
                : json ? importConfig(text, requestOf(workload), sample, files.checkpoint)
                       : importOnnx(path, file, requestOf(workload), sample);
  if (model.generates() && !gguf) model.stopIds = stopIdsBeside(path);
  model.name = modelNameOf(path);
  return model;
}

Model importPath(const Workload& workload, const std::optional<fs::path>& sample) {
  if (std::error_code error; fs::status(workload.source, error).type() == fs::file_type::not_found) {
    throw InputError("there is no such file, and no built-in model of that name. The built-in models are {}",
                     fmt::join(builtInModels(), ", "));
  }
  const ModelFiles files = modelFilesOf(workload.source);
  try {
    return importFiles(files, workload, sample);
  } catch (const UnsupportedConfig&) {
    if (!files.exported) throw;
    return importFiles({*files.exported}, workload, sample);
  }
}

Model importSource(const Workload& workload, const std::optional<fs::path>& sample) {
  const auto builtIn = builtInConfigs().find(workload.source);
  if (builtIn == builtInConfigs().end() && !isSynthetic(workload.source)) return importPath(workload, sample);
  Model model = builtIn == builtInConfigs().end() ? importSynthetic(workload.source, requestOf(workload), sample)
                                                  : importConfig(builtIn->second, requestOf(workload), sample);
  model.name = workload.source;
  return model;
}

}  // namespace

std::vector<std::string> builtInModels() {
  std::vector<std::string> names;
  for (const auto& [name, text] : builtInConfigs()) names.push_back(name);
  return names;
}

std::string typedSource(const std::string& text) {
  return builtInConfigs().contains(text) && !modelFilesIn(text).empty() ? "./" + text : text;
}

std::string lastingSource(const std::string& source) {
  if (std::error_code ignored; builtInConfigs().contains(source) || !fs::exists(source, ignored)) return source;
  return fs::absolute(source).lexically_normal().string();
}

std::vector<fs::path> filesOf(const Workload& workload) {
  std::vector<fs::path> files;
  if (workload.data) files = samplesIn(*workload.data);
  if (builtInConfigs().contains(workload.source)) return files;
  const fs::path source = absolute(fs::path(workload.source));
  std::error_code ignored;
  const bool isFolder = is_directory(source, ignored);
  if (!isFolder) files.push_back(source);
  if (exists(source, ignored))
    std::ranges::copy(modelFilesIn(isFolder ? source : source.parent_path()), std::back_inserter(files));
  return files;
}

std::string weightsDigestOf(const Workload& workload, const Model& model) {
  if (model.variant != Variant())
    return digestOf(weightsDigestOf(workload, {.files = model.files}) + textOf(model.variant));
  std::vector<MappedFile> files = model.files;
  if (files.empty()) {
    if (builtInConfigs().contains(workload.source) || isSynthetic(workload.source)) return digestOf(workload.source);
    files.emplace_back(modelFilesOf(workload.source).definition);
  }
  std::vector<std::string> digests;
  for (const MappedFile& file : files) digests.push_back(file.digest());
  std::ranges::sort(digests);
  return digestOf(fmt::to_string(fmt::join(digests, " ")));
}

Model importModel(const Workload& workload, std::optional<fs::path> sample) {
  if (workload.source.empty()) throw InputError("no model is named. Give a file, or a built-in model such as vit-base");
  if (!sample && workload.data) sample = samplesIn(*workload.data).front();
  Model model = within([&] { return workload.source; }, [&] { return importSource(workload, sample); });
  requireUnchangedFiles(model);

  if (model.precision.empty()) model.precision = precisionOf(model.graph);
  within([&] { return workload.source; }, [&] { applyVariant(model, workload.variant, sample); });
  model.ownPrecision = model.precision;
  return model;
}

}  // namespace temper
