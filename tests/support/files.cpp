#include "tests/support/files.h"

#include <fstream>
#include <iterator>

namespace temper::test {

std::filesystem::path dataPath(const std::filesystem::path& relative) { return TEMPER_TEST_DATA / relative; }

std::string readFile(const std::filesystem::path& path) {
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace temper::test
