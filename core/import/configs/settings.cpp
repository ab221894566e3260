#include "core/import/configs/settings.h"

#include "core/import/messages.h"

namespace temper {
namespace {

[[noreturn]] void mustBe(const std::string& key, std::string_view kind) {
  throw InputError("{} must be {}", inQuotes(key), kind);
}

int64_t sizeIn(const nlohmann::json& value, const std::string& key, int64_t most) {
  const double number = value.is_number() ? value.get<double>() : 0;
  if (number < 1 || number > static_cast<double>(most) || number != std::floor(number)) {
    mustBe(key, fmt::format("a whole number from 1 to {}", most));
  }
  return static_cast<int64_t>(number);
}

}  // namespace

int64_t Settings::size(const std::string& key, int64_t otherwise, int64_t most) const {
  return has(key) ? sizeIn(object_[key], key, most) : otherwise;
}

std::vector<int64_t> Settings::sizes(const std::string& key, const std::vector<int64_t>& otherwise,
                                     int64_t most) const {
  if (!has(key)) return otherwise;
  if (!object_[key].is_array() || object_[key].empty()) mustBe(key, "a list of numbers");
  std::vector<int64_t> values;
  for (const nlohmann::json& value : object_[key]) values.push_back(sizeIn(value, key, most));
  return values;
}

int64_t Settings::firstSize(std::initializer_list<const char*> keys, int64_t otherwise, int64_t most) const {
  for (const char* key : keys) {
    if (has(key)) return size(key, otherwise, most);
  }
  return otherwise;
}

std::array<int64_t, 2> Settings::sides(const std::string& key, int64_t otherwise) const {
  constexpr int64_t kMaxSide = 1 << 14;
  if (!has(key) || !object_[key].is_array()) return {size(key, otherwise, kMaxSide), size(key, otherwise, kMaxSide)};
  const std::vector<int64_t> values = sizes(key, {}, kMaxSide);
  if (values.size() != 2) mustBe(key, "one number or two");
  return {values[0], values[1]};
}

double Settings::floating(const std::string& key, double otherwise) const {
  if (has(key) && !object_[key].is_number()) mustBe(key, "a number");
  return has(key) ? object_[key].get<double>() : otherwise;
}

bool Settings::flag(const std::string& key, bool otherwise) const {
  if (has(key) && !object_[key].is_boolean()) mustBe(key, "true or false");
  return has(key) ? object_[key].get<bool>() : otherwise;
}

std::string Settings::text(const std::string& key, const std::string& otherwise) const {
  if (has(key) && !object_[key].is_string()) mustBe(key, "a string");
  return has(key) ? object_[key].get<std::string>() : otherwise;
}

Settings Settings::withDefaults(const nlohmann::json& defaults) const {
  const auto merged = std::make_shared<nlohmann::json>(defaults);
  merged->update(object_);
  Settings settings(*merged);
  settings.owned_ = merged;
  return settings;
}

std::vector<double> Settings::numbers(const std::string& key) const {
  if (!has(key) || !object_[key].is_array() || !std::ranges::all_of(object_[key], &nlohmann::json::is_number))
    mustBe(key, "a list of numbers");
  return object_[key].get<std::vector<double>>();
}

std::vector<std::string> Settings::texts(const std::string& key) const {
  if (!has(key) || !object_[key].is_array() || !std::ranges::all_of(object_[key], &nlohmann::json::is_string))
    mustBe(key, "a list of strings");
  return object_[key].get<std::vector<std::string>>();
}

std::optional<Settings> Settings::section(const std::string& key) const {
  if (!has(key)) return {};
  if (!object_[key].is_object()) mustBe(key, "an object");
  return Settings(object_[key]);
}

int64_t Settings::labels() const {
  const std::optional<Settings> names = section("id2label");
  return size("num_labels", names && !names->object_.empty() ? std::ssize(names->object_) : 2);
}

std::optional<std::string> Settings::architecture() const {
  if (!has("architectures") || object_["architectures"].empty()) return std::nullopt;
  const nlohmann::json& names = object_["architectures"];
  if (!names.is_array() || !names.front().is_string()) mustBe("architectures", "a list of names");
  return names.front().get<std::string>();
}

std::vector<std::string> Settings::keys() const {
  std::vector<std::string> keys;
  for (const auto& item : object_.items()) keys.push_back(item.key());
  return keys;
}

void Settings::refuse(const std::string& key, std::string_view advice) const {
  if (has(key)) throw UnsupportedConfig("{} is not supported. {}", inQuotes(key), advice);
}

void Settings::require(const std::string& key, const nlohmann::json& value) const {
  if (has(key) && object_[key] != value)
    throw UnsupportedConfig("{} is supported only as {}", inQuotes(key), value.dump());
}

}  // namespace temper
