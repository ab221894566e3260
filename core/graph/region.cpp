#include "core/graph/region.h"

#include <algorithm>

namespace temper {
namespace {

bool overlaps(const Digit& a, const Digit& b) { return a.place < b.place * b.radix && b.place < a.place * a.radix; }

bool holds(const Digit& outer, const Digit& inner) {
  return inner.place % outer.place == 0 && outer.place * outer.radix % (inner.place * inner.radix) == 0;
}

std::optional<size_t> axisHolding(const Shape& shape, const Digit& digit) {
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (holds(digitOf(shape, axis), digit)) return axis;
  }
  return {};
}

class RegionInference {
public:
  RegionInference(const Graph& graph, const Node& node, const RegionRules& rules)
      : graph_(graph), node_(node), shape_(node.type.shape), rules_(rules) {}

  Region run() {
    if (std::holds_alternative<op::Elementwise>(node_.op)) {
      axisByAxis(node_.operands.size(), [](size_t, size_t) { return true; });
    } else if (const auto* view = std::get_if<op::View>(&node_.op)) {
      through(view->layout, {});
    } else if (const auto* gather = std::get_if<op::Gather>(&node_.op)) {
      region_ = operandRegion(1);
      through(gather->layout, Digit{gather->stride, gather->limit});
    } else if (const auto* concat = std::get_if<op::Concat>(&node_.op)) {
      for (size_t piece = 0; piece < node_.operands.size(); ++piece)
        std::ranges::for_each(boundsAlong(operandRegion(piece), operandShape(piece), concat->axis), rules_.refuse);
      axisByAxis(node_.operands.size(), [&](size_t, size_t axis) { return axis != concat->axis; });
    } else if (std::holds_alternative<op::Reduce>(node_.op)) {
      axisByAxis(1, [&](size_t, size_t axis) { return axis < shape_.size(); });
    } else if (std::holds_alternative<op::MatMul>(node_.op)) {
      axisByAxis(2, [&](size_t side, size_t axis) { return axis + 1 + side != shape_.size(); });
    } else if (const auto* trim = std::get_if<op::Trim>(&node_.op)) {
      region_ = withBound(operandRegion(0), {trim->digit, node_.operands[1], trim->per});
    } else if (!std::holds_alternative<op::Update>(node_.op)) {
      for (const NodeId operand : node_.operands) std::ranges::for_each(rules_.regionOf(operand), rules_.refuse);
    }
    return std::move(region_);
  }

private:
  const Region& operandRegion(size_t operand) const { return rules_.regionOf(node_.operands[operand]); }
  const Shape& operandShape(size_t operand) const { return graph_.nodes[node_.operands[operand]].type.shape; }

  void add(const Bound& bound) {
    const auto clash =
        std::ranges::find_if(region_, [&](const Bound& other) { return overlaps(other.digit, bound.digit); });
    if (clash == region_.end()) {
      region_ = withBound(std::move(region_), bound);
    } else if (clash->digit != bound.digit || clash->size != bound.size) {
      rules_.refuse(bound);
    }
  }

  /// Where the first operands' axes are the result's, as far as `kept(operand, axis)` says.
  void axisByAxis(size_t operands, const std::function<bool(size_t, size_t)>& kept) {
    for (size_t operand = 0; operand < operands; ++operand) {
      const Shape& from = operandShape(operand);
      const auto moved = [&](const Digit& digit) -> std::optional<Digit> {
        const std::optional<size_t> axis = axisHolding(from, digit);
        if (!axis || !kept(operand, *axis)) return {};
        return Digit{digit.place / digitOf(from, *axis).place * digitOf(shape_, *axis).place, digit.radix};
      };
      for (const Bound& bound : operandRegion(operand)) {
        const std::optional<Digit> digit = moved(bound.digit);
        const std::optional<Digit> per = bound.per ? moved(*bound.per) : std::nullopt;
        if (digit && per.has_value() == bound.per.has_value()) add({*digit, bound.size, per});
      }
    }
    for (const Bound& bound : region_) {
      const size_t axis = axisHolding(shape_, bound.digit).value();
      for (size_t operand = 0; operand < operands; ++operand) {
        if (kept(operand, axis) && !fits(operand, axis, bound)) rules_.refuse(bound);
      }
    }
  }

  /// Whether an operand has this run-time extent too, or is broadcast along its axis.
  bool fits(size_t operand, size_t axis, const Bound& bound) const {
    const auto* view = std::get_if<op::View>(&graph_.nodes[node_.operands[operand]].op);
    const Shape& shape = operandShape(operand);
    const Region own = boundsAlong(operandRegion(operand), shape, axis);
    if (own.empty()) return operandShape(operand)[axis] != shape_[axis] || (view && view->layout.strides[axis] == 0);
    const int64_t place = bound.digit.place / digitOf(shape_, axis).place * digitOf(shape, axis).place;
    return std::ranges::any_of(own, [&](const Bound& other) { return other.digit == Digit{place, bound.digit.radix}; });
  }

  /// `indexed` is the digit that a Gather's indices choose.
  void through(const Layout& layout, std::optional<Digit> indexed) {
    const int64_t count = countOf(operandShape(0));
    for (const Bound& bound : operandRegion(0)) {
      if (indexed && overlaps(*indexed, bound.digit)) continue;
      const DigitTrace trace = traceDigit(shape_, layout, count, bound.digit);
      const std::optional<Digit> per = bound.per ? traceDigit(shape_, layout, count, *bound.per).whole : std::nullopt;
      if (trace.whole && axisHolding(shape_, *trace.whole) && per.has_value() == bound.per.has_value()) {
        add({*trace.whole, bound.size, per});
      } else if (!trace.highest || *trace.highest >= rules_.lowestOf(bound.size)) {
        rules_.refuse(bound);
      }
    }
  }

  const Graph& graph_;
  const Node& node_;
  const Shape& shape_;
  const RegionRules& rules_;
  Region region_;
};

}  // namespace

Region inferRegion(const Graph& graph, const Node& node, const RegionRules& rules) {
  return RegionInference(graph, node, rules).run();
}

Digit digitOf(const Shape& shape, size_t axis) {
  return {countOf({shape.begin() + static_cast<ptrdiff_t>(axis) + 1, shape.end()}), shape[axis]};
}

Region boundsAlong(const Region& region, const Shape& shape, size_t axis) {
  Region along;
  std::ranges::copy_if(region, std::back_inserter(along),
                       [whole = digitOf(shape, axis)](const Bound& bound) { return holds(whole, bound.digit); });
  return along;
}

Region withBound(Region region, const Bound& bound) {
  std::erase_if(region, [&](const Bound& other) { return overlaps(other.digit, bound.digit); });
  region.push_back(bound);
  std::ranges::sort(region, {}, [](const Bound& each) { return each.digit.place; });
  return region;
}

DigitTrace traceDigit(const Shape& shape, const Layout& layout, int64_t count, const Digit& digit) {
  const Shape around{count / (digit.place * digit.radix), digit.radix, digit.place};
  Shape space = shape;
  Layout outer = layout;
  auto chained = compose(space, outer, around, {0, {0, 1, 0}});
  while (const auto* split = std::get_if<Split>(&chained)) {
    const auto at = static_cast<ptrdiff_t>(split->axis);
    space[at] /= split->inner;
    space.insert(space.begin() + at + 1, split->inner);
    outer.strides.insert(outer.strides.begin() + at, outer.strides[at] * split->inner);
    chained = compose(space, outer, around, {0, {0, 1, 0}});
  }
  const auto* value = std::get_if<Layout>(&chained);
  if (!value) return {};
  int64_t highest = value->offset;
  std::optional<Digit> whole;
  for (size_t axis = 0; axis < space.size(); ++axis) {
    highest += std::max<int64_t>(value->strides[axis], 0) * (space[axis] - 1);
    // It then takes every value, which leaves no room for an offset or another axis.
    if (value->strides[axis] == 1 && space[axis] == digit.radix) whole = digitOf(space, axis);
  }
  return {whole, highest};
}

}  // namespace temper
