#pragma once

#include <filesystem>
#include <string>

#include "core/graph/tensor.h"

/// Files of one tensor: NumPy's `.npy`, or under any other extension ONNX's TensorProto.
namespace temper {

struct NamedTensor {
  std::string name;  ///< A `.npy` file holds none.
  Tensor tensor;
};

/// The tensor owns its bytes. Throws InputError.
NamedTensor readTensorFile(const std::filesystem::path& path);

/// NumPy has no bfloat16, so a `.npy` file gets the same values in float32. Throws RunError.
void writeTensorFile(const std::filesystem::path& path, const NamedTensor& named);

}  // namespace temper
