#include "core/import/json_file.h"

#include "core/import/mapped_file.h"
#include "core/support/error.h"

namespace temper {
namespace {

constexpr int kDeepest = 32;

void checkDepthBelow(const nlohmann::json& json, int depth) {
  if (depth > kDeepest) throw InputError("it is nested more than {} deep", kDeepest);
  if (!json.is_structured()) return;
  for (const nlohmann::json& part : json) checkDepthBelow(part, depth + 1);
}

}  // namespace

void checkDepth(const nlohmann::json& json) { checkDepthBelow(json, 0); }

nlohmann::json parseJson(std::string_view text) {
  constexpr size_t kMostMegabytes = 64;
  constexpr size_t kQuotedBytes = 300;
  if (text.size() > kMostMegabytes << 20)
    throw InputError("it is larger than {} MB, which is the limit", kMostMegabytes);
  try {
    nlohmann::json whole = nlohmann::json::parse(text, nullptr, true, true);
    checkDepth(whole);
    return whole;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();
    throw InputError("it is not valid JSON in UTF-8: {}", reason.substr(reason.find(' ') + 1, kQuotedBytes));
  }
}

nlohmann::json parseJsonFile(const std::filesystem::path& path) { return parseJson(MappedFile(path).bytes()); }

}  // namespace temper
