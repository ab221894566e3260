#include <algorithm>

#include "core/passes/queries.h"
#include "core/passes/rewriter.h"

// The rules by which a Concat of parts of one value is read in place.
namespace temper {
namespace {

/// Where a piece comes from: a View of a table, which constant offsets may move.
struct Source {
  NodeId table = 0;
  Layout layout;
  std::optional<NodeId> offsets;
  Layout offsetsLayout;

  bool isParallelTo(const Source& other) const {
    return table == other.table && layout.strides == other.layout.strides && offsets == other.offsets &&
           offsetsLayout == other.offsetsLayout;
  }
};

std::optional<Source> sourceOf(const Graph& graph, NodeId piece, size_t axis) {
  const Node& node = graph.nodes[piece];
  if (!viewOf(node) || node.constant) return {};
  const Node& under = graph.nodes[node.operands[0]];
  const auto* gather = std::get_if<op::Gather>(&under.op);
  if (!gather) return Source{node.operands[0], *viewOf(node)};
  const Node& index = graph.nodes[under.operands[1]];
  if (gather->stride != 1 || !index.constant || !viewOf(index) || index.type.dtype != DType::I64) return {};
  const auto layout = compose(node.type.shape, *viewOf(node), under.type.shape, gather->layout);
  const auto offsets = compose(node.type.shape, *viewOf(node), under.type.shape, *viewOf(index));
  if (!std::holds_alternative<Layout>(layout) || !std::holds_alternative<Layout>(offsets) ||
      std::get<Layout>(offsets).strides[axis] != 0)
    return {};
  return Source{under.operands[0], std::get<Layout>(layout), index.operands[0], std::get<Layout>(offsets)};
}

}  // namespace

std::optional<NodeId> Rewriter::halvesAsView(size_t axis, std::vector<NodeId> pieces, const TensorType& type) {
  if (pieces.size() != 2 || at(pieces[0]).type != at(pieces[1]).type) return {};
  std::vector<double> signs{1, 1};
  for (size_t i = 0; i < 2; ++i) {
    // A rotation of neighbours stacks its pieces, which reshapes them after the negation.
    const Node& negation = at(underReshapes(graph_, pieces[i]));
    if (applies(negation, ScalarOp::Neg) && isFloat(type.dtype)) {
      const Shape shape = at(pieces[i]).type.shape;
      pieces[i] = view(negation.operands[0], shape, contiguous(shape));
      signs[i] = -1;
    }
  }
  const Node first = at(pieces[0]);
  const Node second = at(pieces[1]);
  if (!viewOf(first) || !viewOf(second) || first.operands != second.operands ||
      viewOf(first)->strides != viewOf(second)->strides) {
    return {};
  }
  const auto place = static_cast<ptrdiff_t>(axis);
  Shape shape = first.type.shape;
  shape.insert(shape.begin() + place, 2);
  Layout layout = *viewOf(first);
  layout.strides.insert(layout.strides.begin() + place, viewOf(second)->offset - layout.offset);
  NodeId both = view(first.operands[0], shape, layout);
  if (signs[0] < 0 || signs[1] < 0) {
    Layout byHalf{0, Shape(shape.size())};
    byHalf.strides[axis] = 1;
    const TensorType pair{type.dtype, {2}};
    const NodeId sign = view(append(op::Constant{Tensor::fromDoubles(pair, signs)}, {}, pair), shape, byHalf);
    both = elementwise(ScalarOp::Mul, {both, sign}, {type.dtype, shape});
  }
  return view(both, type.shape, contiguous(type.shape));
}

std::optional<NodeId> Rewriter::piecesAsGather(size_t axis, const std::vector<NodeId>& pieces, const TensorType& type) {
  // Along the last axis, copies are quicker than picking each element.
  if (countOf({type.shape.begin() + static_cast<ptrdiff_t>(axis) + 1, type.shape.end()}) == 1) return {};
  std::optional<Source> first = sourceOf(graph_, pieces[0], axis);
  if (!first || (first->offsets && !rolls_.contains(at(pieces[0]).operands[0]))) return {};
  std::vector<int64_t> starts;
  for (const NodeId piece : pieces) {
    const std::optional<Source> source = sourceOf(graph_, piece, axis);
    if (!source || !source->isParallelTo(*first)) return {};
    for (int64_t i = 0; i < at(piece).type.shape[axis]; ++i)
      starts.push_back(source->layout.offset + i * source->layout.strides[axis]);
  }
  Layout layout{0, first->layout.strides};
  layout.strides[axis] = 0;
  int64_t limit = at(first->table).type.count();
  for (size_t i = 0; i < type.shape.size(); ++i) {
    if (layout.strides[i] < 0) return {};
    limit -= layout.strides[i] * (type.shape[i] - 1);
  }
  Layout along{0, Shape(type.shape.size())};
  along.strides[axis] = 1;
  const TensorType list{DType::I64, {type.shape[axis]}};
  NodeId index = view(append(op::Constant{Tensor::fromIntegers(list, starts)}, {}, list), type.shape, along);
  if (first->offsets) {
    index = elementwise(ScalarOp::Add, {index, view(*first->offsets, type.shape, first->offsetsLayout)},
                        {DType::I64, type.shape});
  }
  return *rolls_.insert(append(op::Gather{layout, 1, limit}, {first->table, index}, type)).first;
}

}  // namespace temper
