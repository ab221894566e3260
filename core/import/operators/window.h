#pragma once

#include "core/import/operators/call.h"

namespace temper {

/// Convolves as the attributes of ONNX's Conv say.
Value convolution(Call& call, Value x, Value weight, std::optional<Value> bias);

}  // namespace temper
