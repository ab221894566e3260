#pragma once

#include "core/graph/arithmetic.h"

/// Matmuls of 8-bit values, summed exactly in int32. With `held` as I8 they multiply unsigned by signed bytes, which
/// is what processors offer, and the zero points move to the epilogue. With I32 the same values are held in 32 bits.
namespace temper {

/// The matmul, if its operands are already 8-bit values less a zero point and times a scale, neither of which changes
/// along the summed axis. A float32 matmul must also have a weight on its right: attention gains more from fusion.
std::optional<Value> matMulOfQuantised(Value a, Value b, const TensorType& type, DType held);

/// The matmul of float32 operands after quantising each row of `a` and each column of `b` symmetrically. Nothing if
/// it is so deep that a sum could overflow.
std::optional<Value> quantisedMatMul(Value a, Value b, DType held);

/// A matmul's right operand, with extent 1 along the batch axes that only repeat it, so that it is quantised once.
Value oneOfEachBatch(Value b);

}  // namespace temper
