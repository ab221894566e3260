#include "core/passes/integer_matmul.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/passes/queries.h"

namespace temper {
namespace {

constexpr double kLargest = 127;
constexpr double kShift = 128;

/// (bytes - zero) × scale.
struct IntegerOperand {
  Value bytes;
  std::optional<Value> zero;
  std::optional<Value> scale;
};

Node nodeOf(Value x) { return x.builder().graph().nodes[x.id()]; }
Value operandOf(Value x, int index) { return {x.builder(), nodeOf(x).operands[index]}; }

Value underViews(Value x) { return {x.builder(), underViews(x.builder().graph(), x.id())}; }

/// Whether it is an integer in the range of a byte, whatever its type.
bool isByte(Value x) {
  x = underViews(x);
  if (applies(nodeOf(x), ScalarOp::Cast)) return byteSize(operandOf(x, 0).dtype()) == 1;
  const Node node = nodeOf(x);
  const Tensor* literal = literalOf(node);
  const double value = literal ? literal->doubles()[0] : NAN;
  return value == std::floor(value) && std::abs(value) < 2 * kShift;
}

std::optional<IntegerOperand> recognise(Value x, int depth = 0) {
  constexpr int kMaxDepth = 12;
  const Node node = nodeOf(x);
  if (x.dtype() == DType::U8 || x.dtype() == DType::I8) return IntegerOperand{x};
  const bool follows =
      viewOf(node) || applies(node, ScalarOp::Cast) || applies(node, ScalarOp::Sub) || applies(node, ScalarOp::Mul);
  if (!follows || depth > kMaxDepth || (x.dtype() != DType::F32 && x.dtype() != DType::I32)) return {};
  std::optional<IntegerOperand> found = recognise(operandOf(x, 0), depth + 1);
  if (!found || (found->scale && !viewOf(node))) return {};
  if (const Layout* layout = viewOf(node)) {
    const auto picked = [&](std::optional<Value> part) {
      return part ? std::optional(view(*part, x.shape(), *layout)) : part;
    };
    return IntegerOperand{view(found->bytes, x.shape(), *layout), picked(found->zero), picked(found->scale)};
  }
  if (applies(node, ScalarOp::Sub)) {
    if (found->zero || !isByte(operandOf(x, 1))) return {};
    found->zero = operandOf(x, 1);
  } else if (applies(node, ScalarOp::Mul)) {
    if (x.dtype() != DType::F32) return {};
    found->scale = operandOf(x, 1);
  }
  return found;
}

/// The value with extent 1 along every axis on which its Views show that it does not change.
Value withoutRepeats(Value x) {
  Shape shape = x.shape();
  if (const Value base = underViews(x); base.count() == 1) return reshape(base, Shape(shape.size(), 1));
  Layout layout = contiguous(shape);
  while (true) {
    const Node node = nodeOf(x);
    if (!viewOf(node)) break;
    const auto chained = compose(shape, layout, x.shape(), *viewOf(node));
    if (!std::holds_alternative<Layout>(chained)) break;
    layout = std::get<Layout>(chained);
    x = operandOf(x, 0);
  }
  for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] = layout.strides[axis] == 0 ? 1 : shape[axis];
  return view(x, shape, layout);
}

/// Makes the zero point and the scale as small as they can be, and says whether they are constant along the axis.
bool settle(IntegerOperand& operand, int64_t summed) {
  for (std::optional<Value>* part : {&operand.zero, &operand.scale}) {
    if (*part) *part = withoutRepeats(**part);
    if (*part && (*part)->extent(summed) != 1) return false;
  }
  if (operand.zero) operand.zero = cast(*operand.zero, DType::I32);
  return true;
}

/// The same values, in bytes of the other sign.
IntegerOperand heldAs(IntegerOperand operand, DType type) {
  if (operand.bytes.dtype() == type) return operand;
  const double shift = type == DType::U8 ? kShift : -kShift;
  operand.bytes = cast(cast(operand.bytes, DType::I32) + shift, type);
  operand.zero = operand.zero ? *operand.zero + shift : operand.bytes.builder().scalar(DType::I32, shift);
  return operand;
}

bool matters(const std::optional<Value>& zero) {
  if (!zero) return false;
  const std::optional<Tensor> known = zero->builder().peek(*zero);
  return !known || std::ranges::any_of(known->integers(), [](int64_t value) { return value != 0; });
}

/// Σ(a - za)(b - zb) = Σab - za·Σb - zb·(Σa - k·za)
Value multiply(IntegerOperand a, IntegerOperand b, const TensorType& type, DType held) {
  const auto centred = [](const IntegerOperand& x) {
    return x.zero ? cast(x.bytes, DType::I32) - *x.zero : cast(x.bytes, DType::I32);
  };
  const auto product = [&](Value left, Value right) {
    Shape leftShape = type.shape;
    Shape rightShape = type.shape;
    leftShape.back() = rightShape[rightShape.size() - 2] = left.extent(-1);
    return left.builder().add(op::MatMul{}, {broadcast(left, leftShape), broadcast(right, rightShape)},
                              {DType::I32, type.shape});
  };
  std::optional<Value> sums;
  if (held == DType::I32) {
    sums = product(centred(a), centred(b));
  } else {
    a = heldAs(a, DType::U8);
    b = heldAs(b, DType::I8);
    sums = product(a.bytes, b.bytes);
    if (matters(a.zero)) sums = *sums - *a.zero * reduce(ScalarOp::Add, cast(b.bytes, DType::I32), {-2});
    if (matters(b.zero)) sums = *sums - *b.zero * reduce(ScalarOp::Add, centred(a), {-1});
  }
  Value result = cast(*sums, type.dtype);
  // The weight's scale is the small one, so a large token does not overflow on the way.
  for (const std::optional<Value>& scale : {b.scale, a.scale}) result = scale ? result * *scale : result;
  return result;
}

struct Steps {
  Value whole;
  Value scale;
};

Steps stepsOf(Value x, int64_t axis) {
  constexpr double kSmallest = 1e-30;  // For a row of zeros.
  const Value scale = apply(ScalarOp::Max, reduce(ScalarOp::Max, abs(x), {axis}), kSmallest) * (1 / kLargest);
  return {apply(ScalarOp::Round, x * (1 / scale)), scale};
}

bool mayOverflow(Value a, double largestTerm) { return static_cast<double>(a.extent(-1)) * largestTerm >= 0x1p31; }

}  // namespace

Value oneOfEachBatch(Value b) {
  Shape shape = withoutRepeats(b).shape();
  std::ranges::copy(std::array{b.extent(-2), b.extent(-1)}, shape.end() - 2);
  return broadcast(withoutRepeats(b), shape);
}

std::optional<Value> matMulOfQuantised(Value a, Value b, const TensorType& type, DType held) {
  if (type.dtype != DType::I32 && (type.dtype != DType::F32 || !b.isConstant() || mayOverflow(a, 255 * 255))) return {};
  std::optional<IntegerOperand> left = recognise(a);
  std::optional<IntegerOperand> right = left ? recognise(b) : std::nullopt;
  if (!right || !settle(*left, -1) || !settle(*right, -2)) return {};
  right->bytes = oneOfEachBatch(right->bytes);
  return multiply(*left, *right, type, held);
}

std::optional<Value> quantisedMatMul(Value a, Value b, DType held) {
  if (mayOverflow(a, kLargest * kLargest)) return {};
  const Steps rows = stepsOf(a, -1);
  const Steps columns = stepsOf(oneOfEachBatch(b), -2);
  const IntegerOperand left = held == DType::I32 ? IntegerOperand{cast(rows.whole, held), {}, rows.scale}
                                                 : IntegerOperand{cast(rows.whole + kShift, DType::U8),
                                                                  a.builder().scalar(DType::I32, kShift), rows.scale};
  Shape shape = a.shape();
  shape.back() = b.extent(-1);
  return multiply(left, {cast(columns.whole, held), {}, columns.scale}, {DType::F32, shape}, held);
}

}  // namespace temper
