#pragma once

#include "core/import/operators/call.h"

namespace temper {

/// Quantised values less their zero point, in `dtype`.
Value centred(Value x, std::optional<Value> zero, DType dtype);
/// To the nearest step, saturating. `scale` and `zero` broadcast to `x`.
/// With `nibbles`, the bytes get the range of 4 bits.
Value quantise(Value x, Value scale, std::optional<Value> zero, DType dtype, bool nibbles = false);
/// The result of an integer matmul in float32. `aScale` may be one for each row, and `bScale` one for each column.
Value rescaled(Value accumulators, Value aScale, Value bScale);

/// The int32 matmul of two quantised matrices. The zero point of `a` may be one for each row, and that of `b` one for
/// each column.
Value integerMatMul(Value a, Value b, std::optional<Value> aZero, std::optional<Value> bZero);

}  // namespace temper
