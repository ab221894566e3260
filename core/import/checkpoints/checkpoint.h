#pragma once

#include <optional>

#include "core/import/checkpoints/safetensors.h"

namespace temper {

/// The weights of a Hugging Face model, by their names in its `state_dict`.
class Checkpoint {
public:
  /// Maps a safetensors file, or every shard that an index names. Throws InputError, which names the file at fault.
  explicit Checkpoint(const std::filesystem::path& file);

  /// A weight may be stored with or without the `base` model's prefix, such as "bert", and under its older name.
  bool has(const std::string& name, std::string_view base) const { return storedName(name, base).has_value(); }
  /// Throws InputError if it is missing, or has another shape.
  Tensor weight(const std::string& name, std::string_view base, const Shape& shape) const;
  std::vector<MappedFile> files() const;

private:
  std::optional<std::string> storedName(const std::string& name, std::string_view base) const;
  void addShard(const std::filesystem::path& file);
  void addIndexed(const std::filesystem::path& index);

  std::string name_;
  std::map<std::string, SafetensorsFile> shards_;  ///< By the file's name.
  std::map<std::string, std::string> shardOf_;     ///< By the tensor's.
};

}  // namespace temper
