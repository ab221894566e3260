#pragma once

#include "core/import/operators/call.h"

namespace temper {

/// Convolves as the attributes of ONNX's Conv say.
Value convolution(Call& call, Value x, Value weight, std::optional<Value> bias);

/// Pools as the attributes of ONNX's AveragePool say.
Value averagePool(Call& call, Value x);

}  // namespace temper
