#include "tests/support/onnx_writer.h"

#include <algorithm>

#include "core/import/onnx/element_type.h"

namespace temper::test::onnx {
namespace {

std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
  return bytes + static_cast<char>(value);
}

std::string repeated(int number, const Names& values) {
  std::string bytes;
  for (const std::string& value : values) bytes += field(number, value);
  return bytes;
}

std::string typedAttribute(const std::string& name, int64_t type, const std::string& value) {
  return field(5, field(1, name) + field(20, type) + value);
}

std::string tensorHeader(const std::string& name, const TensorType& type) {
  std::string bytes;
  for (const int64_t extent : type.shape) bytes += field(1, extent);
  return bytes + field(2, onnxCodeOf(type.dtype)) + field(8, name);
}

}  // namespace

std::string field(int number, int64_t value) { return varint(number << 3) + varint(value); }

std::string field(int number, const std::string& bytes) {
  return varint(number << 3 | 2) + varint(bytes.size()) + bytes;
}

std::string attribute(const std::string& name, int64_t value) { return typedAttribute(name, 2, field(3, value)); }

std::string floatAttribute(const std::string& name, float value) {
  return typedAttribute(name, 1, varint(2 << 3 | 5) + std::string(reinterpret_cast<const char*>(&value), sizeof value));
}

std::string textAttribute(const std::string& name, const std::string& value) {
  return typedAttribute(name, 3, field(4, value));
}

std::string graphAttribute(const std::string& name, const std::string& graph) {
  return typedAttribute(name, 5, field(6, graph));
}

std::string referenceAttribute(const std::string& name, const std::string& referred) {
  return typedAttribute(name, 1, field(21, referred));
}

std::string node(const std::string& op, const Names& inputs, const Names& outputs, const std::string& more) {
  const size_t dot = op.rfind('.');
  const std::string domain = dot == std::string::npos ? "" : field(7, op.substr(0, dot));
  return field(1, repeated(1, inputs) + repeated(2, outputs) + field(4, op.substr(dot + 1)) + domain + more);
}

std::string input(const std::string& name, DType dtype, const std::vector<Extent>& shape) {
  std::string dims;
  for (const Extent& extent : shape) {
    const auto* symbol = std::get_if<std::string>(&extent);
    dims += field(1, symbol ? field(2, *symbol) : field(1, std::get<int64_t>(extent)));
  }
  return field(11, field(1, name) + field(2, field(1, field(1, onnxCodeOf(dtype)) + field(2, dims))));
}

std::string output(const std::string& name) { return field(12, field(1, name)); }

std::string weight(const std::string& name, const Tensor& tensor) {
  const std::string raw(reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size());
  return field(5, tensorHeader(name, tensor.type()) + field(9, raw));
}

std::string externalWeight(const std::string& name, const TensorType& type, const std::string& location,
                           int64_t offset) {
  const auto entry = [](const std::string& key, const std::string& value) {
    return field(13, field(1, key) + field(2, value));
  };
  return field(5, tensorHeader(name, type) + entry("location", location) + entry("offset", std::to_string(offset)) +
                      field(14, 1));
}

std::string function(const std::string& name, const Names& nodes, const std::string& more) {
  std::string body;
  // A node is field 1 of a graph, and field 7 of a function.
  for (const std::string& bytes : nodes) body += varint(7 << 3 | 2) + bytes.substr(1);
  return field(25, field(1, name) + field(10, "local") + field(4, "x") + field(5, "y") + body + more);
}

std::string model(const std::string& graph, int64_t opset) {
  return field(1, 8) + field(7, graph) + field(8, field(2, opset));
}

Tensor doubles(Shape shape, const std::vector<double>& values) {
  return Tensor::fromDoubles({DType::F32, std::move(shape)}, values);
}

Tensor integers(Shape shape, const std::vector<int64_t>& values) {
  return Tensor::fromIntegers({DType::I64, std::move(shape)}, values);
}

}  // namespace temper::test::onnx
