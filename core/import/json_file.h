#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace temper {

/// A file that Temper wrote, and that a user may have edited: it may have comments and a BOM. Throws InputError, which
/// does not name the file.
nlohmann::json parseJsonFile(const std::filesystem::path& path);

}  // namespace temper
