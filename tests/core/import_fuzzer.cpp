#include <unistd.h>

#include <fstream>

#include "core/graph/interpreter.h"
#include "core/import/configs/synthetic.h"
#include "core/import/npy.h"
#include "core/import/workload.h"
#include "core/support/error.h"

using namespace temper;

namespace {

constexpr int64_t kMaxInterpretedElements = 1 << 16;

/// Running a small model shows whether its views stay within their operands.
void exercise(const Model& model) {
  int64_t elements = 0;
  for (const Node& node : model.graph.nodes) elements += node.type.count();
  if (elements <= kMaxInterpretedElements) interpret(model.graph, sampleInputs(model, 1));
}

/// The one file in a folder of its own, so that external data finds nothing else.
class ScratchFile {
public:
  ScratchFile() { std::filesystem::create_directory(folder_); }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove_all(folder_); }

  std::string holding(std::string_view bytes) const {
    std::ofstream(folder_ / "model.onnx", std::ios::binary) << bytes;
    return folder_ / "model.onnx";
  }

private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / fmt::format("temper-fuzz-{}", getpid());
};

}  // namespace

/// Takes the bytes as a block or kernel, a .npy file, or else an ONNX file or a config.json. Anything but an InputError
/// is a finding.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer prescribes the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const ScratchFile file;
  const std::string_view bytes(data, size);
  try {
    if (bytes.starts_with("\x93")) {
      parseNpy(bytes);
    } else {
      exercise(importModel({isSynthetic(bytes) ? std::string(bytes) : file.holding(bytes)}));
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
