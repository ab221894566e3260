#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace temper {

/// JSON that a user may have edited: it may have comments and a BOM. These throw InputError, which names no file.
nlohmann::json parseJson(std::string_view text);
nlohmann::json parseJsonFile(const std::filesystem::path& path);

/// Throws InputError if it is nested so deep that copying or printing it could overflow the stack. The parser's own
/// callback could tell too, but makes it take quadratic time over a list of objects.
void checkDepth(const nlohmann::json& json);

}  // namespace temper
