#include <fmt/ranges.h>

#include "core/import/configs/built_in.h"
#include "core/import/configs/config.h"
#include "core/import/configs/synthetic.h"
#include "core/import/messages.h"
#include "core/import/onnx/import.h"
#include "core/import/precision.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

/// Without the byte order mark and the white space that editors put in front.
std::string_view textIn(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
}

/// Recognises the files that people end up with in place of a model.
void refuseLookalikes(std::string_view bytes) {
  constexpr std::string_view kExport = "Export the model to ONNX, or open its config.json";
  if (bytes.empty()) throw InputError("the file is empty. Download or export it again");
  if (bytes.starts_with("version https://git-lfs")) {
    throw InputError("this is a Git LFS pointer, not the model itself. Fetch it with `git lfs pull`");
  }
  if (textIn(bytes).starts_with('<')) {
    throw InputError("this is a web page (HTML), not a model. Download the file itself, not the page about it");
  }
  if (bytes.size() > 10 && bytes.substr(4, 6) == std::string_view("\0\0\0\0{\"", 6)) {
    throw InputError("this is a safetensors file, which holds weights but no graph. {}", kExport);
  }
  if (bytes.starts_with("PK\3\4")) throw InputError("this is a ZIP archive or a PyTorch checkpoint. {}", kExport);
  if (bytes.starts_with("GGUF")) throw InputError("this is a GGUF file. {}", kExport);
  if (bytes.starts_with("\x1f\x8b")) throw InputError("this is a gzip archive. Unpack it first");
  if (bytes.starts_with("SQLite format 3")) throw InputError("this is a database, such as a project, and not a model");
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw InputError("this is UTF-16 text. Save a config.json as UTF-8");
  }
}

/// A folder stands for the model in it.
fs::path fileOf(const fs::path& source) {
  std::error_code error;
  if (fs::status(source, error).type() == fs::file_type::not_found) {
    throw InputError("there is no such file, and no built-in model of that name. The built-in models are {}",
                     fmt::join(builtInModels(), ", "));
  }
  if (!fs::is_directory(source, error)) return source;
  for (const char* name : {"model.onnx", "config.json"}) {
    if (fs::exists(source / name, error)) return source / name;
  }
  throw InputError("this folder holds no model.onnx and no config.json. Name the model's file");
}

/// Most exports are called model.onnx, and are known by their folder.
std::string modelNameOf(const fs::path& file) {
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  const bool generic = file.stem() == "model" || file.stem() == "config";
  return (generic && folder.has_filename() ? folder.filename() : file.stem()).string();
}

Model importFile(const Workload& workload, const std::optional<fs::path>& data) {
  const fs::path path = fileOf(workload.source);
  const MappedFile file(path);
  refuseLookalikes(file.bytes());
  const std::string_view text = textIn(file.bytes());
  const bool json = text.starts_with('{') || lowerCase(path.extension().string()) == ".json";
  Model model = json ? importConfig(text, workload.dims, data) : importOnnx(path, file, workload.dims, data);
  model.name = modelNameOf(path);
  return model;
}

Model importSource(const Workload& workload, const std::optional<fs::path>& data) {
  const auto builtIn = builtInConfigs().find(workload.source);
  if (builtIn == builtInConfigs().end() && !isSynthetic(workload.source)) return importFile(workload, data);
  Model model = builtIn == builtInConfigs().end() ? importSynthetic(workload.source, workload.dims, data)
                                                  : importConfig(builtIn->second, workload.dims, data);
  model.name = workload.source;
  return model;
}

}  // namespace

std::vector<std::string> builtInModels() {
  std::vector<std::string> names;
  for (const auto& [name, text] : builtInConfigs()) names.push_back(name);
  return names;
}

std::string lastingSource(const std::string& source) {
  const std::vector<std::string> builtIn = builtInModels();
  std::error_code ignored;
  if (std::ranges::find(builtIn, source) != builtIn.end() || !std::filesystem::exists(source, ignored)) return source;
  return std::filesystem::absolute(source).lexically_normal().string();
}

Model importModel(const Workload& workload, const std::optional<fs::path>& data) {
  if (workload.source.empty()) throw InputError("no model is named. Give a file, or a built-in model such as vit-base");
  Model model = within([&] { return workload.source; }, [&] { return importSource(workload, data); });
  model.precision = precisionOf(model.graph);
  return model;
}

}  // namespace temper
