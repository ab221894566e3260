#include "core/import/checkpoints/checkpoint.h"

#include "core/graph/builder.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"

namespace temper {
namespace {

/// Checkpoints that were converted from TensorFlow call a LayerNorm's weight and bias so.
std::string olderName(const std::string& name) {
  const std::string module = name.substr(0, name.rfind('.'));
  if (!module.ends_with("LayerNorm")) return name;
  return module + (name.ends_with(".weight") ? ".gamma" : ".beta");
}

}  // namespace

Checkpoint::Checkpoint(const std::filesystem::path& file) : name_(file.filename().string()) {
  if (file.extension() == ".json") {
    addIndexed(file);
    return;
  }
  addShard(file);
  for (const std::string& name : shards_.at(name_).names()) shardOf_[name] = name_;
}

void Checkpoint::addShard(const std::filesystem::path& file) {
  within([&] { return file.filename().string(); },
         [&] { shards_.emplace(file.filename().string(), MappedFile(file)); });
}

void Checkpoint::addIndexed(const std::filesystem::path& index) {
  const nlohmann::json json = within([&] { return name_; }, [&] { return parseJsonFile(index); });
  if (!json.contains("weight_map") || !json["weight_map"].is_object())
    throw InputError("{}: it has no \"weight_map\"", name_);
  for (const auto& [name, place] : json["weight_map"].items()) {
    const std::string shard = place.is_string() ? place.get<std::string>() : "";
    if (shard.empty() || shard.find_first_of(std::string_view("/\0", 2)) != shard.npos)
      throw InputError("{}: the shard of tensor {} must be a file in the same folder", name_, inQuotes(name));
    if (!shards_.contains(shard)) {
      if (std::error_code ignored; !exists(index.parent_path() / shard, ignored))
        throw InputError("the shard {}, which {} names, is missing. Download it", inQuotes(shard), name_);
      addShard(index.parent_path() / shard);
    }
    if (!shards_.at(shard).has(name))
      throw InputError("{} has no tensor {}, though {} says so. Download both again", shard, inQuotes(name), name_);
    shardOf_[name] = shard;
  }
}

std::optional<std::string> Checkpoint::storedName(const std::string& name, std::string_view base) const {
  const std::string prefix = std::string(base) + '.';
  const std::string other = name.starts_with(prefix) ? name.substr(prefix.size()) : prefix + name;
  for (const std::string& spelling : {name, olderName(name), other, olderName(other)}) {
    if (shardOf_.contains(spelling)) return spelling;
  }
  return std::nullopt;
}

Weight Checkpoint::weight(const std::string& name, std::string_view base, const Shape& shape) const {
  const std::optional<std::string> stored = storedName(name, base);
  if (!stored) throw ModelError("{} has no tensor {}, which the model in config.json needs", name_, inQuotes(name));
  const std::string& shard = shardOf_.at(*stored);
  Tensor tensor = within([&] { return shard; }, [&] { return shards_.at(shard).weight(*stored); });
  if (tensor.shape() != shape) {
    throw ModelError("{}: tensor {} has the shape {}, but config.json makes it {}", shard, inQuotes(*stored),
                     textOf(tensor.shape()), textOf(shape));
  }
  return tensor;
}

std::vector<MappedFile> Checkpoint::files() const {
  std::vector<MappedFile> files;
  for (const auto& [name, shard] : shards_) files.push_back(shard.file());
  return files;
}

}  // namespace temper
