#include "core/passes/group.h"

#include "core/support/error.h"

namespace temper {
namespace {

void splitAxis(std::vector<Axis>& axes, const Split& split) {
  axes[split.axis].extent /= split.inner;
  axes.insert(axes.begin() + static_cast<ptrdiff_t>(split.axis) + 1, {axes[split.axis].role, split.inner});
}

void splitAxis(Layout& layout, const Split& split) {
  const int64_t stride = layout.strides[split.axis];
  layout.strides.insert(layout.strides.begin() + static_cast<ptrdiff_t>(split.axis), stride * split.inner);
}

Shape extentsOf(const std::vector<Axis>& axes) {
  Shape extents;
  for (const Axis& axis : axes) extents.push_back(axis.extent);
  return extents;
}

void splitGroup(Group& group, const Split& split) {
  splitAxis(group.axes, split);
  splitAxis(group.store, split);
  for (Slot& slot : group.slots) splitAxis(slot.term.layout, split);
}

/// The axis that is this digit of the row-major position among the group's points, once it has been split off.
std::optional<size_t> axisFor(Group& group, const Digit& digit) {
  for (size_t axis = 0; axis < group.axes.size(); ++axis) {
    const Digit own = digitOf(group.extents(), axis);
    if (own == digit) return axis;
    if (group.axes[axis].limit >= 0 || digit.place % own.place != 0 ||
        own.place * own.radix % (digit.place * digit.radix) != 0) {
      continue;
    }
    splitGroup(group, {axis, digit.place > own.place ? digit.place / own.place : digit.radix});
    return axisFor(group, digit);
  }
  return {};
}

bool maySplit(const Group& group, const Slot& slot, const Axis& axis) {
  if (axis.limit >= 0) return false;
  // A plain matmul is fastest on dense operands, which their producers can write. Attention shares heads by a split.
  if (slot.stored && group.family == Family::Contraction) return false;
  return axis.role == Role::Row || !group.multiplies();
}

std::optional<std::vector<Split>> splitsFor(const Group& group, const Slot& slot, const Shape& shape,
                                            const Layout& inner) {
  std::vector<Axis> axes = group.axes;
  Layout layout = slot.term.layout;
  std::vector<Split> splits;
  while (true) {
    const auto chained = compose(extentsOf(axes), layout, shape, inner);
    if (std::holds_alternative<Layout>(chained)) return splits;
    const auto* split = std::get_if<Split>(&chained);
    if (!split || !maySplit(group, slot, axes[split->axis])) return {};
    splitAxis(axes, *split);
    splitAxis(layout, *split);
    splits.push_back(*split);
  }
}

}  // namespace

Group Group::copying(const Graph& graph, NodeId source, NodeId destination, const Layout& store) {
  const TensorType& type = graph.nodes[source].type;
  const Layout dense = contiguous(type.shape);
  Group group{.destination = destination, .store = {store.offset, {}}, .main = destination};
  Slot root{source, {.kind = Term::Kind::Load, .type = type.dtype}};
  for (size_t axis = 0; axis < type.shape.size(); ++axis) {
    if (type.shape[axis] == 1) continue;
    group.axes.push_back({Role::Row, type.shape[axis]});
    group.store.strides.push_back(store.strides[axis]);
    root.term.layout.strides.push_back(dense.strides[axis]);
  }
  group.slots.push_back(std::move(root));
  return group;
}

Shape Group::extents() const { return extentsOf(axes); }

int64_t Group::innerCount() const {
  int64_t count = 1;
  for (const Axis& axis : axes) count *= axis.role == Role::Inner ? axis.extent : 1;
  return count;
}

bool Group::canChain(int slot, const Shape& shape, const Layout& inner) const {
  return splitsFor(*this, slots[slot], shape, inner).has_value();
}

Layout Group::chain(int slot, const Shape& shape, const Layout& inner) {
  const auto splits = splitsFor(*this, slots[slot], shape, inner);
  if (!splits) bug("the layouts do not chain");
  for (const Split& split : *splits) splitGroup(*this, split);
  return std::get<Layout>(compose(extents(), slots[slot].term.layout, shape, inner));
}

int Group::addSize(NodeId size) {
  const Term load{.kind = Term::Kind::Load, .type = DType::I64, .layout = {0, Shape(axes.size())}};
  slots.push_back({.node = size, .term = load, .stored = true});
  return static_cast<int>(slots.size()) - 1;
}

void Group::limitTo(const Graph& graph, const Region& region, bool ofSource) {
  const int64_t count = graph.nodes[ofSource ? slots[0].node : destination].type.count();
  const auto axisOf = [&](const Digit& digit) {
    const std::optional<Digit> own = traceDigit(extents(), ofSource ? slots[0].term.layout : store, count, digit).whole;
    return own ? axisFor(*this, *own) : std::nullopt;
  };
  for (const Bound& bound : region) {
    // Each may split an axis, and so move the other.
    if (!axisOf(bound.digit) || (bound.per && !axisOf(*bound.per))) continue;
    const int limit = axes[axisOf(bound.digit).value()].limit = addSize(bound.size);
    if (bound.per) slots[limit].term.layout.strides[axisOf(*bound.per).value()] = 1;
  }
}

void Group::addAxis(Role role, int64_t extent) {
  axes.push_back({role, extent});
  store.strides.push_back(0);
  for (Slot& slot : slots) slot.term.layout.strides.push_back(0);
}

}  // namespace temper
