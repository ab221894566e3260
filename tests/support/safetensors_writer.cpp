#include "tests/support/safetensors_writer.h"

#include <nlohmann/json.hpp>

namespace temper::test {

std::string safetensorsOf(const std::string& header, const std::string& data) {
  std::string length;
  for (int shift = 0; shift < 64; shift += 8) length += static_cast<char>(header.size() >> shift);
  return length + header + data;
}

std::string safetensorsOf(const std::map<std::string, Tensor>& tensors) {
  const std::map<DType, std::string> names{
      {DType::F32, "F32"}, {DType::F16, "F16"}, {DType::BF16, "BF16"}, {DType::I64, "I64"}};
  nlohmann::json header = nlohmann::json::object();
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    header[name] = {{"dtype", names.at(tensor.dtype())},
                    {"shape", tensor.shape()},
                    {"data_offsets", {data.size(), data.size() + tensor.bytes().size()}}};
    data.append(reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size());
  }
  return safetensorsOf(header.dump(), data);
}

}  // namespace temper::test
