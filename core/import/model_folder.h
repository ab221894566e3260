#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// Which files make a model, in a folder as Hugging Face or an exporter lays one out.
namespace temper {

struct ModelFiles {
  std::filesystem::path definition;                 ///< An ONNX file or a configuration.
  std::optional<std::filesystem::path> checkpoint;  ///< A configuration's safetensors file, or the index of its shards.
  std::optional<std::filesystem::path> exported;    ///< Serves where Temper does not build that configuration.
};

/// For a folder or any file that stands for it. Throws InputError if it has weights, but none that Temper reads: seeded
/// ones must never take their place.
ModelFiles modelFilesOf(const std::filesystem::path& source);

/// A file's own name, or its repository's where that is as common as model.onnx.
std::string modelNameOf(const std::filesystem::path& file);

/// The configurations, indexes and weights of any format that lie in a folder, or in the subfolders that repositories
/// and trainers use.
std::vector<std::filesystem::path> modelFilesIn(const std::filesystem::path& folder);

}  // namespace temper
