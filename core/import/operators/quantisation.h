#pragma once

#include "core/import/operators/call.h"

namespace temper {

/// The int32 matmul of two quantised matrices. The zero point of `a` may be one for each row, and that of `b` one for
/// each column.
Value integerMatMul(Value a, Value b, std::optional<Value> aZero, std::optional<Value> bZero);

}  // namespace temper
