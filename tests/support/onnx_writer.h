#pragma once

#include <string>
#include <vector>

#include "core/import/dimensions.h"

/// Writes ONNX's messages byte by byte, so that a test can make any file, valid or not. A message is its fields joined
/// with `+`. Each function gives a field of the message that its comment names.
namespace temper::test::onnx {

using Names = std::vector<std::string>;

std::string field(int number, int64_t value);
std::string field(int number, const std::string& bytes);

/// Of a node.
std::string attribute(const std::string& name, int64_t value);
std::string floatAttribute(const std::string& name, float value);
std::string textAttribute(const std::string& name, const std::string& value);
std::string graphAttribute(const std::string& name, const std::string& graph);
std::string referenceAttribute(const std::string& name, const std::string& referred);

/// Of a graph. `op` may start with a domain, as in "local.Block".
std::string node(const std::string& op, const Names& inputs, const Names& outputs, const std::string& more = "");
std::string input(const std::string& name, DType dtype, const std::vector<Extent>& shape);
std::string output(const std::string& name);
std::string weight(const std::string& name, const Tensor& tensor);
std::string externalWeight(const std::string& name, const TensorType& type, const std::string& location,
                           int64_t offset = 0);

/// Of a model: the function "local.NAME" from "x" to "y".
std::string function(const std::string& name, const Names& nodes, const std::string& more = "");

/// A whole model.
std::string model(const std::string& graph, int64_t opset = 17);

Tensor doubles(Shape shape, const std::vector<double>& values);
Tensor integers(Shape shape, const std::vector<int64_t>& values);

}  // namespace temper::test::onnx
