#include "core/import/checkpoints/safetensors.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/safetensors_writer.h"

namespace temper::test {
namespace {

/// Bytes that begin with a brace are a header, a line break and the data, so that a changed header keeps its length
/// right. Any others are a whole file.
void readSafetensors(std::string_view bytes) {
  const size_t end = std::min(bytes.find('\n'), bytes.size());
  const std::string whole =
      bytes.starts_with('{')
          ? safetensorsOf(std::string(bytes.substr(0, end)), std::string(bytes.substr(std::min(end + 1, bytes.size()))))
          : std::string(bytes);
  const SafetensorsFile file(MappedFile(scratchFile("model.safetensors", whole)));
  for (const std::string& name : file.names()) file.weight(name).doubles();
}

std::vector<std::string> safetensorsSeeds() {
  const std::string header =
      R"({"__metadata__": {"format": "pt"}, "a": {"dtype": "F32", "shape": [2, 1], )"
      R"("data_offsets": [0, 8]}, "b": {"dtype": "BF16", "shape": [], "data_offsets": [8, 10]}})";
  return {header + "\n0123456789", safetensorsOf(header, "0123456789")};
}

}  // namespace

Parser safetensorsParser() { return {"safetensors", readSafetensors, safetensorsSeeds}; }

}  // namespace temper::test
