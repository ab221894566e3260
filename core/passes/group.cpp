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

bool maySplit(const Group& group, const Slot& slot, Role role) {
  // A plain matmul is fastest on dense operands, which their producers can write. Attention shares heads by a split.
  if (slot.stored && group.family == Family::Contraction) return false;
  return role == Role::Row || !group.multiplies();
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
    if (!split || !maySplit(group, slot, axes[split->axis].role)) return {};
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
  for (const Split& split : *splits) {
    splitAxis(axes, split);
    splitAxis(store, split);
    for (Slot& other : slots) splitAxis(other.term.layout, split);
  }
  return std::get<Layout>(compose(extents(), slots[slot].term.layout, shape, inner));
}

void Group::addAxis(Role role, int64_t extent) {
  axes.push_back({role, extent});
  store.strides.push_back(0);
  for (Slot& slot : slots) slot.term.layout.strides.push_back(0);
}

}  // namespace temper
