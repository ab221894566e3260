#include "core/import/model_folder.h"

#include <algorithm>
#include <array>

#include "core/import/messages.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

constexpr const char* kConfigFile = "config.json";
constexpr const char* kOnnxFile = "model.onnx";
constexpr const char* kOnnxFolder = "onnx";
constexpr const char* kIndexFile = "model.safetensors.index.json";
constexpr std::string_view kSafetensors = ".safetensors";

/// A link that leads nowhere counts, so that it is reported and not passed over.
std::optional<fs::path> listed(const fs::path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored)) ? std::optional(path) : std::nullopt;
}

bool holdsWeights(const fs::path& file) {
  constexpr std::array kExtensions{".safetensors", ".onnx",   ".onnx_data", ".ort",     ".bin",     ".pt",
                                   ".pth",         ".ckpt",   ".h5",        ".keras",   ".msgpack", ".ot",
                                   ".gguf",        ".tflite", ".pdparams",  ".mlmodel", ".nemo"};
  // What a Trainer saves beside a model.
  constexpr std::array kTrainingState{"training_args", "optimizer", "scheduler", "scaler", "rng_state"};
  const std::string name = lowerCase(file.filename().string());
  if (name == "weights.bin" && listed(file.parent_path() / "export.json")) return false;  // One of our own exports.
  if (name == "model.npz" || name == "weights.npz") return true;
  // The extension need not be the last, as in an index or an unfinished download.
  const auto hasExtension = [&](std::string_view extension) {
    return (name + '.').find(std::string(extension) + '.') != name.npos;
  };
  return std::ranges::any_of(kExtensions, hasExtension) &&
         std::ranges::none_of(kTrainingState, [&](const char* start) { return name.starts_with(start); });
}

std::optional<fs::path> checkpointIn(const fs::path& folder) {
  const std::optional<fs::path> single = listed(folder / "model.safetensors");
  return single ? single : listed(folder / kIndexFile);
}

ModelFiles configuredBy(const fs::path& folder, const fs::path& checkpoint) {
  if (!listed(folder / kConfigFile)) {
    throw InputError("{} holds weights, but not the model. Put the model's config.json beside it",
                     checkpoint.filename().string());
  }
  if (listed(folder / "adapter_config.json"))
    throw InputError("the folder holds an adapter. Merge it into the weights with merge_and_unload(), and save those");
  return {folder / kConfigFile, checkpoint, listed(folder / kOnnxFolder / kOnnxFile)};
}

void refuseUnusableWeights(const fs::path& folder) {
  std::vector<fs::path> files = modelFilesIn(folder);
  std::erase_if(files, [](const fs::path& file) { return !holdsWeights(file); });
  if (files.empty()) return;
  const auto ending = [&](std::string_view extension) {
    return std::ranges::find(files, extension, &fs::path::extension);
  };
  const auto nameOf = [&](const fs::path& file) { return inQuotes(file.lexically_relative(folder).string()); };
  if (const auto file = ending(kSafetensors); file != files.end()) {
    throw InputError(
        "the folder holds {}, but neither model.safetensors nor {}. Download that, or name the file itself",
        nameOf(*file), kIndexFile);
  }
  if (const auto file = ending(".gguf"); file != files.end())
    throw InputError("the folder holds {}. Name the file itself", nameOf(*file));
  if (const auto file = ending(".onnx"); file != files.end())
    throw InputError("the folder holds {}, but no model.onnx. Name the file itself", nameOf(*file));
  throw InputError(
      "the weights are in {}, which Temper does not read. Download model.safetensors, write it with save_pretrained, "
      "or "
      "export the model to ONNX. For seeded weights, copy config.json to a folder of its own",
      nameOf(files.front()));
}

ModelFiles filesOfFolder(const fs::path& folder) {
  if (const auto onnx = listed(folder / kOnnxFile)) return {*onnx};
  const std::optional<fs::path> checkpoint = checkpointIn(folder);
  const std::optional<fs::path> exported = listed(folder / kOnnxFolder / kOnnxFile);
  if (checkpoint && (listed(folder / kConfigFile) || !exported)) return configuredBy(folder, *checkpoint);
  if (exported) return {*exported};
  refuseUnusableWeights(folder);
  if (const auto config = listed(folder / kConfigFile)) return {*config};
  throw InputError("this folder holds no model.onnx and no config.json. Name the model's file");
}

}  // namespace

ModelFiles modelFilesOf(const fs::path& source) {
  if (std::error_code ignored; is_directory(source, ignored)) return filesOfFolder(source);
  const fs::path folder = source.has_parent_path() ? source.parent_path() : ".";
  const std::string name = source.filename().string();
  if (name == kConfigFile) {
    const std::optional<fs::path> checkpoint = checkpointIn(folder);
    return checkpoint ? configuredBy(folder, *checkpoint) : filesOfFolder(folder);
  }
  if (!name.ends_with(kSafetensors) && !name.ends_with(".safetensors.index.json")) return {source};
  const bool isShard = name.find("-of-") != name.npos;
  return configuredBy(folder, isShard ? listed(folder / kIndexFile).value_or(source) : source);
}

std::string modelNameOf(const fs::path& file) {
  fs::path folder = absolute(file).lexically_normal().parent_path();
  if (file.stem() != "model" && file.stem() != "config") return file.stem().string();
  if (folder.filename() == kOnnxFolder && folder.parent_path().has_filename()) folder = folder.parent_path();
  // Hugging Face's cache keeps a repository in models--OWNER--NAME/snapshots/COMMIT.
  const std::string cached = folder.parent_path().parent_path().filename().string();
  if (folder.parent_path().filename() == "snapshots" && cached.starts_with("models--"))
    return cached.substr(cached.rfind("--") + 2);
  return (folder.has_filename() ? folder.filename() : file.stem()).string();
}

std::vector<fs::path> modelFilesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code ignored;
  std::vector places{folder, folder / kOnnxFolder, folder / "original", folder / "openvino"};
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().filename().string().starts_with("checkpoint")) places.push_back(entry);
  }
  for (const fs::path& place : places) {
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      if (!entry.is_directory(ignored) && (entry.path().filename() == kConfigFile || holdsWeights(entry)))
        files.push_back(entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace temper
