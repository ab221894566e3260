#include "core/graph/arithmetic.h"
#include "core/graph/ranged.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace temper {
namespace {

constexpr double kMaxExpandedExponent = 8;

bool isDefinedFor(ScalarOp op, DType dtype) {
  switch (op) {
    case ScalarOp::Sqrt:
    case ScalarOp::Exp:
    case ScalarOp::Log:
    case ScalarOp::Erf:
    case ScalarOp::Tanh:
    case ScalarOp::Sin:
    case ScalarOp::Cos:
    case ScalarOp::Floor:
    case ScalarOp::Round:
    case ScalarOp::Pow: return isFloat(dtype);
    case ScalarOp::And:
    case ScalarOp::Or:
    case ScalarOp::Xor: return !isFloat(dtype);
    case ScalarOp::Neg:
    case ScalarOp::Abs:
    case ScalarOp::Add:
    case ScalarOp::Sub:
    case ScalarOp::Mul:
    case ScalarOp::Div:
    case ScalarOp::Rem: return dtype != DType::Bool;
    default: return true;
  }
}

void checkDefined(ScalarOp op, DType dtype) {
  if (!isDefinedFor(op, dtype)) throw InputError("{} is not defined for {}", nameOf(op), nameOf(dtype));
}

void checkSameType(Value a, Value b) {
  if (a.dtype() != b.dtype()) {
    throw InputError("the operands have different types, {} and {}", nameOf(a.dtype()), nameOf(b.dtype()));
  }
}

Value elementwise(ScalarOp op, std::vector<Value> operands, DType dtype) {
  checkDefined(op, dtype);
  Shape shape;
  for (const Value operand : operands) shape = broadcastShape(shape, operand.shape());
  for (Value& operand : operands) operand = broadcast(operand, shape);
  return operands[0].builder().add(op::Elementwise{op}, operands, {isComparison(op) ? DType::Bool : dtype, shape});
}

Value literal(Value beside, double number) {
  const bool half = beside.dtype() == DType::F16 || beside.dtype() == DType::BF16;
  return beside.builder().scalar(half ? DType::F32 : beside.dtype(), number);
}

/// The exponent is a positive multiple of a half.
Value expandedPower(Value base, double exponent) {
  if (exponent == 1) return base;
  if (exponent == 0.5) return sqrt(base);
  if (exponent != std::floor(exponent)) return expandedPower(base, std::floor(exponent)) * sqrt(base);
  if (std::fmod(exponent, 2) == 1) return expandedPower(base, exponent - 1) * base;
  const Value root = expandedPower(base, exponent / 2);
  return root * root;
}

/// What a reduction of no elements gives.
Value identityFor(ScalarOp op, Builder& builder, DType dtype) {
  const double identity = identityOf(op);
  if (isFloat(dtype) || std::isfinite(identity)) return builder.scalar(dtype, identity);
  const double range = std::ldexp(1, static_cast<int>(byteSize(dtype) * 8) - (isSigned(dtype) ? 1 : 0));
  const double lowest = isSigned(dtype) ? -range : 0;
  return builder.scalar(dtype, identity > 0 ? range - 1 : lowest);
}

/// Kernels sum over at least one element, so an axis that may be empty gets `fill` as its first.
Value neverEmpty(Value x, int64_t axis, Value fill) {
  const Size size = x.size(axis);
  if (size.known() || size.lowest() > 0) return x;
  const Value some = x.builder().ranges().valueOf(size);
  const Size least = x.builder().ranges().declare({fmt::format("max({}, 1)", size.text()), 1, size.highest()},
                                                  apply(ScalarOp::Max, some, 1));
  return trimmed(withPadding(x, axis, fill), axis, least);
}

/// Folds the last axis away. Where a ranged one has been merged into it, that takes a Reduce for each part.
Value reduceRows(ScalarOp op, Value x) {
  Shape rows = x.shape();
  const Region summed = boundsAlong(x.builder().ranges().regionOf(x.id()), rows, rows.size() - 1);
  if (!summed.empty() && summed[0].digit.radix != rows.back()) {
    const int64_t part = summed[0].digit.place > 1 ? summed[0].digit.place : summed[0].digit.radix;
    rows.back() /= part;
    rows.push_back(part);
    return reduceRows(op, reduceRows(op, reshape(x, rows)));
  }
  rows.pop_back();
  if (!summed.empty()) x = neverEmpty(x, -1, identityFor(op, x.builder(), x.dtype()));
  return x.builder().add(op::Reduce{op}, {x}, {x.dtype(), rows});
}

}  // namespace

Value apply(ScalarOp op, Value x) { return elementwise(op, {x}, x.dtype()); }

Value apply(ScalarOp op, Value a, Value b) {
  checkSameType(a, b);
  return elementwise(op, {a, b}, a.dtype());
}

Value apply(ScalarOp op, Value a, double b) { return elementwise(op, {a, literal(a, b)}, a.dtype()); }

Value apply(ScalarOp op, double a, Value b) { return elementwise(op, {literal(b, a), b}, b.dtype()); }

Value cast(Value x, DType dtype) { return x.dtype() == dtype ? x : elementwise(ScalarOp::Cast, {x}, dtype); }

Value rounded(Value x) { return x.isConstant() && byteSize(x.dtype()) > 2 ? x : apply(ScalarOp::Cast, x); }

Value select(Value condition, Value then, Value otherwise) {
  if (condition.dtype() != DType::Bool) throw InputError("a condition must be bool, not {}", nameOf(condition.dtype()));
  checkSameType(then, otherwise);
  return elementwise(ScalarOp::Select, {condition, then, otherwise}, then.dtype());
}

Value logicalNot(Value x) { return apply(ScalarOp::Xor, x, x.builder().scalar(DType::Bool, 1)); }

Value pow(Value base, Value exponent) {
  const bool floating = isFloat(base.dtype());
  if (const auto known = exponent.count() == 1 ? base.builder().peek(exponent) : std::nullopt) {
    const double power = known->doubles()[0];
    const bool expands = floating ? std::fmod(power, 0.5) == 0 : power >= 0 && power == std::floor(power);
    if (expands && std::abs(power) <= kMaxExpandedExponent) {
      base = broadcast(base, broadcastShape(base.shape(), exponent.shape()));
      if (power == 0) return fullLike(base, base.dtype(), 1);
      return power > 0 ? expandedPower(base, power) : 1 / expandedPower(base, -power);
    }
  }
  const DType working = floating ? base.dtype() : DType::F64;
  return cast(apply(ScalarOp::Pow, cast(base, working), cast(exponent, working)), base.dtype());
}

Value reduce(ScalarOp op, Value x, const Axes& axes, bool keepAxes) {
  checkDefined(op, x.dtype());
  const Axes folded = sortedAxes(axes, x.rank());
  Axes order;
  Shape rows;
  Shape kept = x.shape();
  int64_t length = 1;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (std::ranges::binary_search(folded, axis)) {
      length *= std::exchange(kept[axis], 1);
    } else {
      order.push_back(axis);
      rows.push_back(x.extent(axis));
    }
  }
  const Shape& shape = keepAxes ? kept : rows;
  if (length == 0) return broadcast(identityFor(op, x.builder(), x.dtype()), shape);
  if (length == 1) return reshape(x, shape);
  order.insert(order.end(), folded.begin(), folded.end());
  Shape lined = rows;
  lined.push_back(length);
  return reshape(reduceRows(op, reshape(transpose(x, order), lined)), shape);
}

Value mean(Value x, const Axes& axes, bool keepAxes) {
  const Value sum = reduce(ScalarOp::Add, x, axes, keepAxes);
  Size length = 1;
  for (const int64_t axis : axes) length = length * x.size(axis);
  if (length.known()) return sum / static_cast<double>(*length.known());
  return sum / cast(x.builder().ranges().valueOf(length), x.dtype());
}

Value cumulative(ScalarOp op, Value x, const CumulativeOptions& options) {
  // Within a block, each result is a masked reduction of the whole block, which needs no kernel of its own.
  constexpr int64_t kLongestSingleBlock = 512;
  constexpr int64_t kBlock = 32;
  Builder& builder = x.builder();
  if (x.isRanged(-1)) {
    const Value padded = withPadding(x, -1, builder.scalar(x.dtype(), identityOf(op)));
    return trimmed(cumulative(op, padded, options), -1, x.size(-1));
  }
  const int64_t length = x.extent(-1);
  if (length <= kLongestSingleBlock) {
    const Value source = builder.iota(length);
    const Value target = unsqueeze(source, {1});
    const ScalarOp before = options.exclusive ? ScalarOp::Less : ScalarOp::LessEqual;
    const Value counted = options.reverse ? apply(before, target, source) : apply(before, source, target);
    const Value neutral = builder.scalar(x.dtype(), identityOf(op));
    return reduce(op, select(counted, unsqueeze(x, {-2}), neutral), {-1}, false);
  }
  const Value padded = pad(x, -1, 0, roundUp(length, kBlock) - length, builder.scalar(x.dtype(), identityOf(op)));
  Shape shape = padded.shape();
  shape.back() /= kBlock;
  shape.push_back(kBlock);
  const Value blocks = reshape(padded, shape);
  const Value earlier =
      cumulative(op, reduce(op, blocks, {-1}, false), {.exclusive = true, .reverse = options.reverse});
  const Value all = apply(op, cumulative(op, blocks, options), unsqueeze(earlier, {-1}));
  return slice(reshape(all, padded.shape()), -1, 0, length);
}

Value matmul(Value a, Value b, op::MatMul kind) {
  checkSameType(a, b);
  checkDefined(ScalarOp::Mul, a.dtype());
  if (a.rank() == 0 || b.rank() == 0 || a.extent(-1) != b.extent(b.rank() == 1 ? 0 : -2)) {
    throw InputError("cannot multiply {} by {}", textOf(a.shape()), textOf(b.shape()));
  }
  if (b.rank() == 1) return squeeze(matmul(a, unsqueeze(b, {1}), kind), {-1});
  if (a.rank() == 1) return squeeze(matmul(unsqueeze(a, {0}), b, kind), {-2});
  const auto batchOf = [](Value matrix) {
    Shape shape = matrix.shape();
    shape.resize(shape.size() - 2);
    return shape;
  };
  const Shape batch = broadcastShape(batchOf(a), batchOf(b));
  const auto batched = [&](int64_t rows, int64_t columns) {
    Shape shape = batch;
    shape.insert(shape.end(), {rows, columns});
    return shape;
  };
  const int64_t m = a.extent(-2);
  const int64_t k = a.extent(-1);
  const int64_t n = b.extent(-1);
  if (k == 0) return full(a.builder(), {a.dtype(), batched(m, n)}, 0);
  if (a.isRanged(-1)) {
    const Value zero = a.builder().scalar(a.dtype(), 0);
    a = neverEmpty(compacted(a, -1), -1, zero);
    b = neverEmpty(compacted(b, -2), -2, zero);
  }
  return a.builder().add(kind, {broadcast(a, batched(m, k)), broadcast(b, batched(k, n))}, {a.dtype(), batched(m, n)});
}

}  // namespace temper
