#include "core/graph/ranges.h"

#include <algorithm>
#include <cmath>

#include "core/graph/movement.h"

namespace temper {
namespace {

/// No shape is longer, even with two pads for each axis.
constexpr int64_t kMostSizes = 4 * kMaxRank;

std::optional<Size> truthOf(bool holds, bool fails) {
  return holds || fails ? std::optional<Size>(holds ? 1 : 0) : std::nullopt;
}

/// Nothing if the result is not one Size over the whole range.
std::optional<Size> applyToSizes(ScalarOp op, DType type, const Size& a, const Size& b, const Size& c) {
  Size excess = a - b;
  switch (op) {
    case ScalarOp::Cast:
      if (type == DType::Bool) return truthOf(a.lowest() > 0 || a.highest() < 0, a == 0);
      return byteSize(type) >= 4 && isSigned(type) ? std::optional(a) : std::nullopt;
    case ScalarOp::Floor:
    case ScalarOp::Round: return a;
    case ScalarOp::Neg: return 0 - a;
    case ScalarOp::Abs: return a.lowest() >= 0 ? std::optional(a) : std::nullopt;
    case ScalarOp::Add: return a + b;
    case ScalarOp::Sub: return excess;
    case ScalarOp::Mul: return a * b;
    case ScalarOp::Div:
    case ScalarOp::Rem: {
      const std::optional<Size> quotient = quotientOf(a, b);
      if (!quotient || (isFloat(type) && *quotient * b != a)) return {};
      return op == ScalarOp::Div ? *quotient : a - *quotient * b;
    }
    case ScalarOp::Min: return lesserOf(a, b);
    case ScalarOp::Max: return greaterOf(a, b);
    case ScalarOp::Equal: return truthOf(excess == 0, excess.lowest() > 0 || excess.highest() < 0);
    case ScalarOp::Less: return truthOf(excess.highest() < 0, excess.lowest() >= 0);
    case ScalarOp::LessEqual: return truthOf(excess.highest() <= 0, excess.lowest() > 0);
    case ScalarOp::Select: return a.known() ? std::optional(a == 0 ? c : b) : std::nullopt;
    default: return {};
  }
}

}  // namespace

Size Ranges::declare(const SizeRange& range, Value value) {
  const Size size(range);
  nodes_.emplace(size.text(), value.id());
  contents_[value.id()] = {size};
  return size;
}

Value Ranges::valueOf(const Size& size) {
  if (size.known()) return reshape(builder_.integers({*size.known()}), {});
  if (const auto found = nodes_.find(size.text()); found != nodes_.end()) return {builder_, found->second};
  const auto scalar = [&](Op op, std::vector<NodeId> operands) {
    return builder_.place({std::move(op), std::move(operands), {DType::I64, {}}}).id();
  };
  const NodeId node = size.rebuilt(
      [&](int64_t number) { return scalar(op::Constant{Tensor::fromIntegers({DType::I64, {}}, {&number, 1})}, {}); },
      [&](const std::string& name) { return nodes_.at(name); },
      [&](ScalarOp op, NodeId a, NodeId b) { return scalar(op::Elementwise{op}, {a, b}); });
  nodes_[size.text()] = node;
  contents_[node] = {size};
  return {builder_, node};
}

std::optional<Sizes> Ranges::sizesIn(Value value) {
  if (const auto found = contents_.find(value.id()); found != contents_.end()) return found->second;
  const std::optional<Tensor> known = value.count() <= kMostSizes ? builder_.peek(value) : std::nullopt;
  const auto isWhole = [](double number) { return std::isfinite(number) && number == std::floor(number); };
  if (!known || !std::ranges::all_of(known->doubles(), isWhole)) return {};
  const std::vector<int64_t> numbers = known->integers();
  return Sizes(numbers.begin(), numbers.end());
}

std::optional<Sizes> Ranges::contentsOf(const Node& node) {
  const auto isSize = [&](NodeId operand) { return contents_.contains(operand); };
  if (node.type.count() > kMostSizes || std::ranges::none_of(node.operands, isSize)) return {};
  std::vector<Sizes> operands;
  for (const NodeId operand : node.operands) {
    std::optional<Sizes> sizes = sizesIn({builder_, operand});
    if (!sizes) return {};
    operands.push_back(std::move(*sizes));
  }
  Sizes result;
  if (const auto* view = std::get_if<op::View>(&node.op)) {
    for (const int64_t offset : offsetsOf(node.type.shape, view->layout)) result.push_back(operands[0][offset]);
  } else if (const auto* concat = std::get_if<op::Concat>(&node.op); concat && concat->axis == 0) {
    for (const Sizes& piece : operands) result.insert(result.end(), piece.begin(), piece.end());
  } else if (const auto* applied = std::get_if<op::Elementwise>(&node.op)) {
    for (size_t i = 0; i < operands[0].size(); ++i) {
      const std::optional<Size> size = applyToSizes(applied->op, node.type.dtype, operands[0][i],
                                                    operands[operands.size() > 1 ? 1 : 0][i], operands.back()[i]);
      if (!size) return {};
      result.push_back(*size);
    }
  } else if (const auto* folded = std::get_if<op::Reduce>(&node.op); folded && node.type.count() == 1) {
    std::optional<Size> total = operands[0].front();
    for (size_t i = 1; total && i < operands[0].size(); ++i)
      total = applyToSizes(folded->op, node.type.dtype, *total, operands[0][i], 0);
    if (total) result = {*total};
  }
  return result.empty() ? std::nullopt : std::optional(result);
}

const Region& Ranges::regionOf(NodeId id) const {
  static const Region kWhole;
  const auto found = regions_.find(id);
  return found == regions_.end() ? kWhole : found->second;
}

Value Ranges::hint(Value x, const Bound& bound) {
  return builder_.place({op::Trim{bound.digit, bound.per}, {x.id(), bound.size}, x.type()});
}

Value Ranges::withRegion(Value x, const Region& region, bool hinted) {
  Value result = x;
  for (const Bound& bound : region) {
    const auto isSame = [&](const Bound& old) { return old.digit == bound.digit && old.size == bound.size; };
    // A constant stays one, and is simply computed whole.
    if (hinted && !x.isConstant() && std::ranges::none_of(regionOf(x.id()), isSame)) result = hint(result, bound);
  }
  if (result.id() == x.id()) result = builder_.place({op::View{contiguous(x.shape())}, {x.id()}, x.type()});
  regions_[result.id()] = region;
  return result;
}

void Ranges::declareCache(Value past, Value cache) { caches_[past.id()] = cache.id(); }

std::optional<Value> Ranges::cacheOf(Value past) const {
  const auto found = caches_.find(past.id());
  return found == caches_.end() ? std::nullopt : std::optional(Value(builder_, found->second));
}

void Ranges::declareNonZero(Value coordinates, Value mask) { masks_[coordinates.id()] = mask.id(); }

std::optional<Value> Ranges::maskOf(Value coordinates) const {
  const auto found = masks_.find(coordinates.id());
  return found == masks_.end() ? std::nullopt : std::optional(Value(builder_, found->second));
}

void Ranges::addLength(Node& node) {
  const bool multiplies = std::holds_alternative<op::MatMul>(node.op);
  if (!multiplies && !std::holds_alternative<op::Reduce>(node.op)) return;
  std::vector<std::optional<NodeId>> lengths;
  for (size_t side = 0; side < (multiplies ? 2 : 1); ++side) {
    const Shape& shape = builder_.graph().nodes[node.operands[side]].type.shape;
    const Region summed = boundsAlong(regionOf(node.operands[side]), shape, shape.size() - 1 - side);
    if (!summed.empty() && (summed[0].digit.radix != shape[shape.size() - 1 - side] || sizeOf(summed[0]).lowest() < 1))
      throw Unprovable("it sums over {} merged with another axis", sizeOf(summed[0]).text());
    lengths.push_back(summed.empty() ? std::nullopt : std::optional(summed[0].size));
  }
  if (lengths.front() != lengths.back()) throw Unprovable("its operands' depths are not always equal");
  if (lengths.front()) node.operands.push_back(*lengths.front());
}

Value Ranges::append(Node node) {
  const auto isRanged = [&](NodeId operand) { return !regionOf(operand).empty(); };
  if (std::ranges::none_of(node.operands, isRanged)) {
    const std::optional<Sizes> contents = contentsOf(node);
    std::vector<int64_t> numbers;
    for (const Size& size : contents.value_or(Sizes())) {
      if (size.known()) numbers.push_back(*size.known());
    }
    if (contents && numbers.size() == contents->size())
      return builder_.constant(Tensor::fromIntegers(node.type, numbers));
    const Value value = builder_.place(std::move(node));
    if (contents) contents_[value.id()] = *contents;
    return value;
  }
  addLength(node);
  const auto refuse = [&](const Bound& bound) {
    throw Unprovable("it treats the extent {} as fixed, or pairs it with another", sizeOf(bound).text());
  };
  const Region region = inferRegion(builder_.graph(), node,
                                    {.regionOf = [&](NodeId id) -> const Region& { return regionOf(id); },
                                     .lowestOf = [&](NodeId size) { return contents_.at(size).front().lowest(); },
                                     .refuse = refuse});
  const std::vector<NodeId> operands = node.operands;
  Value value = builder_.place(std::move(node));
  for (const Bound& bound : region) {
    // Constants carry no hint, so the first value that is computed from one needs its own.
    const auto passesOn = [&](NodeId operand) {
      return !Value(builder_, operand).isConstant() &&
             std::ranges::count(regionOf(operand), bound.size, &Bound::size) > 0;
    };
    if (!value.isConstant() && std::ranges::none_of(operands, passesOn)) value = hint(value, bound);
  }
  regions_[value.id()] = region;
  return value;
}

}  // namespace temper
