#pragma once

#include "core/graph/movement.h"

/// Values that are computed from others. Operands broadcast by NumPy's rule, and must have the same type.
namespace temper {

Value apply(ScalarOp op, Value x);
Value apply(ScalarOp op, Value a, Value b);
/// A number takes the other operand's type. Beside float16 and bfloat16 it is float32, which they are computed in, so
/// that an epsilon does not become 0.
Value apply(ScalarOp op, Value a, double b);
Value apply(ScalarOp op, double a, Value b);

inline Value operator-(Value x) { return apply(ScalarOp::Neg, x); }
inline Value operator+(Value a, Value b) { return apply(ScalarOp::Add, a, b); }
inline Value operator+(Value a, double b) { return apply(ScalarOp::Add, a, b); }
inline Value operator+(double a, Value b) { return apply(ScalarOp::Add, a, b); }
inline Value operator-(Value a, Value b) { return apply(ScalarOp::Sub, a, b); }
inline Value operator-(Value a, double b) { return apply(ScalarOp::Sub, a, b); }
inline Value operator-(double a, Value b) { return apply(ScalarOp::Sub, a, b); }
inline Value operator*(Value a, Value b) { return apply(ScalarOp::Mul, a, b); }
inline Value operator*(Value a, double b) { return apply(ScalarOp::Mul, a, b); }
inline Value operator*(double a, Value b) { return apply(ScalarOp::Mul, a, b); }
inline Value operator/(Value a, Value b) { return apply(ScalarOp::Div, a, b); }
inline Value operator/(Value a, double b) { return apply(ScalarOp::Div, a, b); }
inline Value operator/(double a, Value b) { return apply(ScalarOp::Div, a, b); }

inline Value exp(Value x) { return apply(ScalarOp::Exp, x); }
inline Value log(Value x) { return apply(ScalarOp::Log, x); }
inline Value sqrt(Value x) { return apply(ScalarOp::Sqrt, x); }
inline Value tanh(Value x) { return apply(ScalarOp::Tanh, x); }
inline Value abs(Value x) { return apply(ScalarOp::Abs, x); }
inline Value clamp(Value x, double low, double high) {
  return apply(ScalarOp::Min, apply(ScalarOp::Max, x, low), high);
}

Value cast(Value x, DType dtype);
/// Makes the reference round to the value's own type here, where it would otherwise carry on in float64.
Value rounded(Value x);
Value select(Value condition, Value then, Value otherwise);
Value logicalNot(Value x);
/// The exponent may have another type. A small constant one gives multiplications and a square root.
Value pow(Value base, Value exponent);

/// Folds the axes by Add, Mul, Min or Max. With `keepAxes` they stay, with extent 1.
Value reduce(ScalarOp op, Value x, const Axes& axes, bool keepAxes = true);
Value mean(Value x, const Axes& axes, bool keepAxes = true);

struct CumulativeOptions {
  bool exclusive = false;  ///< A result leaves out its own element.
  bool reverse = false;
};

/// The running sum or product along the last axis, in time and memory that are linear in its length.
Value cumulative(ScalarOp op, Value x, const CumulativeOptions& options = {});

/// NumPy's matmul: batch axes broadcast, and a vector is a row on the left and a column on the right.
Value matmul(Value a, Value b, op::MatMul kind = {});

}  // namespace temper
