#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/graph/weight.h"
#include "core/import/dimensions.h"
#include "core/import/mapped_file.h"

/// An ONNX file as plain values.
namespace temper {

/// Counted with every function expanded.
constexpr int64_t kMaxOnnxNodes = 500'000;
/// Of branches and function calls.
constexpr int kMaxOnnxNesting = 24;

struct OnnxGraph;

/// In a function: stands for the attribute of this name on the node that calls it.
struct AttributeReference {
  std::string name;
};

/// The empty alternative is any kind that no supported operator has.
using Attribute = std::variant<std::monostate, int64_t, double, std::string, Tensor, std::vector<int64_t>,
                               std::vector<double>, std::shared_ptr<const OnnxGraph>, AttributeReference>;
using Attributes = std::map<std::string, Attribute, std::less<>>;

struct OnnxNode {
  std::string op;  ///< With its domain, unless that is ONNX's own: "MatMul", "com.microsoft.Attention".
  std::string name;
  std::vector<std::string> inputs;  ///< An empty name leaves one out, here and in the outputs.
  std::vector<std::string> outputs;
  Attributes attributes;
};

struct OnnxGraph {
  std::vector<std::pair<std::string, Weight>> initialisers;
  std::vector<OnnxNode> nodes;      ///< Each comes after those whose outputs it reads.
  std::vector<std::string> inputs;  ///< Those without an initialiser.
  std::vector<std::string> outputs;
  std::vector<std::string> captures;  ///< What it reads but does not define.
};

struct OnnxFunction {
  std::vector<std::string> inputs;
  Attributes defaults;
  OnnxGraph body;
  int64_t opset = 0;
};

struct OnnxModel {
  std::vector<DeclaredInput> inputs;  ///< One that has an initialiser is omitted unless the data has it.
  OnnxGraph graph;
  std::map<std::string, OnnxFunction> functions;  ///< By OnnxNode::op.
  int64_t opset = 0;                              ///< Of ONNX's own domain.
  std::vector<MappedFile> files;                  ///< Where its weights lie.
};

}  // namespace temper
