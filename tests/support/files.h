#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace temper::test {

/// A file or folder under tests/data.
std::filesystem::path dataPath(const std::filesystem::path& relative);

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace temper::test
