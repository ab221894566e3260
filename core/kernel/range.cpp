#include "core/kernel/range.h"

#include <algorithm>
#include <cmath>

namespace temper {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kExactIntegers = 0x1p53;
constexpr Range kEither{0, 1};

bool holdsZero(Range range) { return range.low <= 0 && range.high >= 0; }

/// For an operation that only rises or only falls in each operand.
Range overCorners(ScalarOp op, Range a, Range b) {
  Range result{kInfinity, -kInfinity};
  for (int corner = 0; corner < 4; ++corner) {
    if ((corner % 2 == 1 && a.isExact()) || (corner >= 2 && b.isExact())) continue;
    const double value = applyFloat(op, corner % 2 == 1 ? a.high : a.low, corner >= 2 ? b.high : b.low, 0);
    if (std::isnan(value)) return Range::unknown();
    result = {std::min(result.low, value), std::max(result.high, value)};
  }
  return result;
}

Range absolute(Range a) {
  const Range ends = overCorners(ScalarOp::Abs, a, {});
  return {holdsZero(a) ? 0 : ends.low, ends.high};
}

Range compare(ScalarOp op, Range a, Range b) {
  if (a.isUnknown() || b.isUnknown()) return kEither;
  if (op != ScalarOp::Equal || (a.isExact() && b.isExact())) return overCorners(op, a, b);
  return a.high < b.low || b.high < a.low ? Range{} : kEither;
}

Range cast(Range a, DType from, DType to) {
  if (to == DType::Bool) return holdsZero(a) && !a.isExact() ? kEither : Range::exactly(a.low != 0);
  if (a.isUnknown()) return a;
  const Range rounded{roundTo(to, a.low), roundTo(to, a.high)};
  if (isFloat(to) || (!isFloat(from) && a.isExact() && std::abs(a.low) < kExactIntegers)) return rounded;
  const bool fits = rounded.low == std::trunc(a.low) && rounded.high == std::trunc(a.high);
  return fits ? rounded : Range::unknown();
}

Range integerRange(ScalarOp op, DType type, Range a, Range b) {
  if (op == ScalarOp::Min || op == ScalarOp::Max) return overCorners(op, a, b);
  if (a.isExact() && b.isExact() && std::max(std::abs(a.low), std::abs(b.low)) < kExactIntegers) {
    return Range::exactly(static_cast<double>(wrapTo(type, applyInteger(op, toInteger(a.low), toInteger(b.low), 0))));
  }
  if (type == DType::Bool) return kEither;
  const bool smooth = op == ScalarOp::Add || op == ScalarOp::Sub || op == ScalarOp::Mul || op == ScalarOp::Neg;
  return smooth ? cast(overCorners(op, a, b), DType::F64, type) : Range::unknown();
}

Range floatRange(ScalarOp op, Range a, Range b) {
  switch (op) {
    case ScalarOp::Abs: return absolute(a);
    case ScalarOp::Neg:
    case ScalarOp::Floor:
    case ScalarOp::Round:
    case ScalarOp::Min:
    case ScalarOp::Max: return overCorners(op, a, b);
    case ScalarOp::Sin:
    case ScalarOp::Cos:
      return overCorners(op, Range::exactly(a.middle()), b)
          .widened(tolerance::kFunction, a.radius() + tolerance::kTiny);
    case ScalarOp::Pow:
      if (holdsZero(a) && !a.isExact()) return Range::unknown();
      [[fallthrough]];
    case ScalarOp::Exp:
    case ScalarOp::Log:
    case ScalarOp::Erf:
    case ScalarOp::Tanh: return overCorners(op, a, b).widened(tolerance::kFunction);
    case ScalarOp::Rem: return a.isExact() && b.isExact() ? overCorners(op, a, b) : Range::unknown();
    case ScalarOp::Div:
      if (holdsZero(b)) return Range::unknown();
      [[fallthrough]];
    default: break;
  }
  const Range result = overCorners(op, a, b);
  const bool representable = result.isExact() && static_cast<float>(result.low) == result.low;
  return representable && (result.low == 0 || std::abs(result.low) > tolerance::kTiny)
             ? result
             : result.widened(tolerance::kRounding);
}

}  // namespace

double tolerance::ofSum(int64_t terms) { return (8 + 2 * std::sqrt(static_cast<double>(terms))) * kRounding; }

Range Range::widened(double relative, double absolute) const {
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (std::isnan(low) || std::isnan(high) || !std::isfinite(absolute)) return unknown();
  Range result{low * (low < 0 ? 1 + relative : 1 - relative) - absolute,
               high * (high < 0 ? 1 - relative : 1 + relative) + absolute};
  if (result.low < -kLargest) result.low = -kInfinity;
  if (result.high > kLargest) result.high = kInfinity;
  return result;
}

Range applyRange(ScalarOp op, DType from, DType to, const std::array<Range, 3>& operands) {
  const auto [a, b, c] = operands;
  if (op == ScalarOp::Cast) return cast(a, from, to);
  if (op == ScalarOp::Select) {
    if (a.isExact()) return a.low != 0 ? b : c;
    return {std::min(b.low, c.low), std::max(b.high, c.high)};
  }
  if (isComparison(op)) return compare(op, a, b);
  if (!isFloat(to)) return integerRange(op, to, a, b);
  return a.isUnknown() || b.isUnknown() ? Range::unknown() : floatRange(op, a, b);
}

}  // namespace temper
