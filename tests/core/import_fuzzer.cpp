#include <unistd.h>

#include <array>
#include <fstream>

#include "core/graph/interpreter.h"
#include "core/import/configs/synthetic.h"
#include "core/import/npy.h"
#include "core/import/workload.h"
#include "core/passes/pipeline.h"
#include "core/support/error.h"

using namespace temper;

namespace {

constexpr int64_t kMaxInterpretedElements = 1 << 16;
constexpr std::array kPrecisions{Precision::Fp32, Precision::Bf16, Precision::Fp16, Precision::Int8, Precision::Int32};

bool isSmall(const Graph& graph) {
  int64_t elements = 0;
  for (const Node& node : graph.nodes) elements += node.type.count();
  return elements <= kMaxInterpretedElements;
}

/// Running a small graph, before the passes and after them, shows whether its views stay within their operands.
void exercise(const Model& model, size_t seed) {
  const std::array lowered{lower(model.graph), lower(model.graph, kPrecisions.at(seed % kPrecisions.size()))};
  if (!isSmall(model.graph)) return;
  const std::vector<Tensor> inputs = sampleInputs(model, 1);
  interpret(model.graph, inputs);
  for (const Lowered& result : lowered) {
    if (isSmall(result.graph)) interpret(result.graph, inputs);
  }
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
      exercise(importModel({isSynthetic(bytes) ? std::string(bytes) : file.holding(bytes)}),
               std::hash<std::string_view>{}(bytes));
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
