#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include "core/graph/builder.h"

namespace temper {

/// A sound configuration, of a model that Temper does not build.
class UnsupportedConfig : public ModelError {
public:
  using ModelError::ModelError;
};

/// The entries of a config.json. One that is absent or null takes the default given, which is that of `transformers`.
/// One of the wrong kind throws InputError.
class Settings {
public:
  static constexpr int64_t kMaxSize = 1 << 24;
  static constexpr int64_t kMaxLayers = 4096;

  explicit Settings(const nlohmann::json& object) : object_(object) {}

  /// With these entries in place of any that are absent. One that is null stays so.
  Settings withDefaults(const nlohmann::json& defaults) const;

  bool has(const std::string& key) const { return object_.contains(key) && !object_[key].is_null(); }
  /// A positive whole number.
  int64_t size(const std::string& key, int64_t otherwise, int64_t most = kMaxSize) const;
  /// Likewise, by the first of these keys that is there.
  int64_t firstSize(std::initializer_list<const char*> keys, int64_t otherwise, int64_t most = kMaxSize) const;
  std::vector<int64_t> sizes(const std::string& key, const std::vector<int64_t>& otherwise,
                             int64_t most = kMaxSize) const;
  /// A height and a width, or one number for both.
  std::array<int64_t, 2> sides(const std::string& key, int64_t otherwise) const;
  double floating(const std::string& key, double otherwise) const;
  bool flag(const std::string& key, bool otherwise) const;
  std::string text(const std::string& key, const std::string& otherwise) const;
  /// These two lists are required.
  std::vector<double> numbers(const std::string& key) const;
  std::vector<std::string> texts(const std::string& key) const;
  std::optional<Settings> section(const std::string& key) const;

  /// The number of classes.
  int64_t labels() const;
  /// The first of `architectures`, which is the class that saved the model.
  std::optional<std::string> architecture() const;
  std::vector<std::string> keys() const;
  /// Refuses a setting that is not at the only value that is supported.
  void require(const std::string& key, const nlohmann::json& value) const;
  /// Refuses a setting that is there at all.
  void refuse(const std::string& key, std::string_view advice) const;

private:
  std::shared_ptr<const nlohmann::json> owned_;  ///< The object, if it is not the caller's.
  const nlohmann::json& object_;
};

}  // namespace temper
