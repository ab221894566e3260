#pragma once

#include <array>
#include <limits>

#include "core/graph/scalar_op.h"

namespace temper {

/// The tolerances of generated code in float32, stated here once. Integer arithmetic has none.
namespace tolerance {
/// The relative error of one operation: a unit in the last place.
constexpr double kRounding = 0x1p-23;
/// The error of exp, log, erf, tanh, sin, cos and pow, relative to the result.
constexpr double kFunction = 8 * kRounding;
/// What may be flushed to zero.
constexpr double kTiny = 1e-37;
/// The error of a sum whose terms were each rounded to bfloat16, relative to the root of their squares. Each is off by
/// 2⁻⁸ at most, so this is certain for 16 terms, and at least 6.9 standard deviations for more.
constexpr double kBfloatTerms = 4 * 0x1p-8;
/// The error of a sum of so many terms in any order, relative to their size.
double ofSum(int64_t terms);
}  // namespace tolerance

/// The values that a correct kernel may hold at some place. It starts as the float64 result and widens with each
/// rounding, so a tolerance follows from the computation: it is wide only where that cancels or jumps.
struct Range {
  double low = 0;
  double high = 0;

  static Range exactly(double value) { return {value, value}; }
  /// Where nothing can be said, as after the square root of a negative number. It admits NaN too.
  static Range unknown() { return {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()}; }

  bool isExact() const { return low == high; }
  bool isUnknown() const { return low == unknown().low && high == unknown().high; }
  double middle() const { return isExact() ? low : low / 2 + high / 2; }
  double radius() const { return isExact() ? 0 : high / 2 - low / 2; }
  /// Grown by a share of each end and by an amount, and beyond the largest float32 to infinity.
  Range widened(double relative, double absolute = tolerance::kTiny) const;
};

/// The range of an operation on operands of type `from`, with a result of type `to`.
Range applyRange(ScalarOp op, DType from, DType to, const std::array<Range, 3>& operands);

}  // namespace temper
