#include "core/import/json_file.h"

#include "core/import/mapped_file.h"
#include "core/support/error.h"

namespace temper {

nlohmann::json parseJsonFile(const std::filesystem::path& path) {
  using nlohmann::json;
  constexpr size_t kMostMegabytes = 64;
  constexpr int kDeepest = 32;
  const MappedFile file(path);
  if (file.bytes().size() > kMostMegabytes << 20)
    throw InputError("it is larger than {} MB, which is the limit", kMostMegabytes);
  const auto watch = [&](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
    if (depth > kDeepest) throw InputError("it is nested more than {} deep", kDeepest);
    return true;
  };
  try {
    return json::parse(file.bytes(), watch, true, true);
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError("it is not JSON in UTF-8: {}", reason.substr(reason.find(' ') + 1));
  }
}

}  // namespace temper
