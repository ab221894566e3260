#include <array>

#include "core/graph/interpreter.h"
#include "core/import/configs/synthetic.h"
#include "core/import/npy.h"
#include "core/import/workload.h"
#include "core/passes/pipeline.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/files.h"

namespace temper::test {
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

/// Takes the bytes as a block or kernel, a .npy file, or else an ONNX file or a config.json.
void read(std::string_view bytes) {
  if (bytes.starts_with("\x93")) {
    parseNpy(bytes);
  } else {
    const std::string source = isSynthetic(bytes) ? std::string(bytes) : scratchFile("model.onnx", bytes).string();
    exercise(importModel({source}), std::hash<std::string_view>{}(bytes));
  }
}

std::vector<std::string> seeds() {
  constexpr size_t kMostBytes = 2048;
  std::vector<std::string> all{"encoder:seq=2,hidden=4,heads=2,ffn=8,act=swiglu",
                               "decoder:seq=2,past=3,hidden=4,heads=2,batch=2",
                               "matmul:m=1,n=2,k=3",
                               "attention:heads=1,seq=2,dim=3",
                               "softmax:rows=1,cols=2",
                               "layernorm:rows=1,cols=2"};
  for (const char* kind : {"awkward", "configs"}) {
    for (const std::filesystem::path& folder : std::filesystem::directory_iterator(dataPath(kind))) {
      for (const std::filesystem::path& file : {folder / "model.onnx", folder / "config.json"}) {
        if (is_directory(folder) && exists(file) && file_size(file) <= kMostBytes) all.push_back(readFile(file));
      }
    }
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace

Parser modelParser() { return {"models", read, seeds}; }

}  // namespace temper::test
