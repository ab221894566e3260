#include "core/import/checkpoints/safetensors.h"
#include "core/import/gguf/file.h"
#include "core/import/gguf/gguf_model.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/files.h"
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

/// The bytes are a header alone, so that nearly every change falls on it. The sample's tensors follow them.
std::pair<std::string, std::string> ggufHeaderAndTensors() {
  const std::string whole = readFile(dataPath("gguf/model.gguf"));
  size_t first = whole.size();
  for (const auto& [name, tensor] : readGguf(whole).tensors) first = std::min(first, tensor.offset);
  return {whole.substr(0, first), whole.substr(first)};
}

void readGgufModel(std::string_view header) {
  static const std::string tensors = ggufHeaderAndTensors().second;
  const MappedFile file(scratchFile("model.gguf", std::string(header) + tensors));
  for (const auto& [name, tensor] : readGguf(file.bytes()).tensors) rowsOf(file.bytes(), tensor, std::identity());
  importGguf(file, {.values = {{kSequenceDimension, 2}}}, {});
}

}  // namespace

Parser ggufParser() {
  return {"gguf", readGgufModel, [] { return std::vector{ggufHeaderAndTensors().first}; }};
}

Parser safetensorsParser() { return {"safetensors", readSafetensors, safetensorsSeeds}; }

}  // namespace temper::test
