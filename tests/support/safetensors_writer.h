#pragma once

#include <map>
#include <string>

#include "core/graph/tensor.h"

namespace temper::test {

/// A safetensors file of any header and data, valid or not.
std::string safetensorsOf(const std::string& header, const std::string& data);
std::string safetensorsOf(const std::map<std::string, Tensor>& tensors);

}  // namespace temper::test
