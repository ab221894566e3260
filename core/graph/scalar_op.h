#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/graph/tensor.h"

namespace temper {

/// The elementwise operations that every target generates. All others are written in terms of these.
enum class ScalarOp : uint8_t {
  Cast,
  Neg,
  Abs,
  Sqrt,
  Exp,
  Log,
  Erf,
  Tanh,
  Sin,
  Cos,
  Floor,
  Round,  ///< To nearest, ties to even.
  Add,
  Sub,
  Mul,
  Div,  ///< Integers truncate, and give 0 for a divisor of 0.
  Rem,  ///< Has the sign of the dividend.
  Pow,
  Min,  ///< Min and Max pass a NaN on.
  Max,
  And,  ///< And, Or and Xor work on bits.
  Or,
  Xor,
  Equal,
  Less,
  LessEqual,
  Select,  ///< condition, then, else
};

std::string_view nameOf(ScalarOp op);
/// The inverse of nameOf. Throws InputError on any other name.
ScalarOp scalarOpNamed(std::string_view name);
bool isComparison(ScalarOp op);

/// The meaning of each operation. Unused operands are ignored; a comparison gives 0 or 1.
double applyFloat(ScalarOp op, double a, double b, double c);
int64_t applyInteger(ScalarOp op, int64_t a, int64_t b, int64_t c);

/// The value from which a reduction by Add, Mul, Min or Max starts.
double identityOf(ScalarOp op);

/// The value as `type` would hold it. For an integer type, that is truncated, and wrapped to the type's width.
double roundTo(DType type, double value);
int64_t wrapTo(DType type, int64_t value);
/// Truncates, saturating where the value is out of range. NaN gives 0.
int64_t toInteger(double value);

}  // namespace temper
