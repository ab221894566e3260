#pragma once

#include "core/graph/tensor.h"

namespace temper {

/// The type that ONNX's TensorProto.DataType numbers so. Throws InputError for one that is not supported.
DType dtypeOfOnnx(int64_t code);
int onnxCodeOf(DType dtype);

}  // namespace temper
