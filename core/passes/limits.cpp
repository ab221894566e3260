#include "core/passes/limits.h"

#include <algorithm>
#include <numeric>

#include "core/graph/interpreter.h"
#include "core/kernel/limits.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// A graph that computes sizes without the model's inputs or its matmuls.
class SizeDraw {
public:
  SizeDraw(const Graph& graph, const std::map<std::string, int64_t>& sizes)
      : graph_{.nodes = graph.nodes, .origins = graph.origins}, drawn_(graph.nodes.size()) {
    for (const Entry& entry : graph.entries) {
      for (size_t place = 0; const SizeRange& range : entry.ranges) {
        const int64_t value = sizes.contains(range.name) ? sizes.at(range.name) : range.highest;
        const int64_t held = std::clamp(value, range.lowest, range.highest);
        Node& input = graph_.nodes[entry.inputs.of(graph.inputs)[place++].node];
        input.op = op::Constant{Tensor::fromIntegers(input.type, {&held, 1})};
      }
    }
    for (size_t id = 0; id < graph_.nodes.size(); ++id) {
      Node& node = graph_.nodes[id];
      drawn_[id] = std::ranges::any_of(node.operands, [this](NodeId operand) { return drawn_[operand]; });
      if (node.constant ||
          (!std::holds_alternative<op::Input>(node.op) && !std::holds_alternative<op::MatMul>(node.op)))
        continue;
      // Integers are ids or masks, which hide nothing at 1.
      node.op = op::Constant{SeededTensor{node.type, id, isFloat(node.type.dtype) ? -1.0 : 1.0, 1}};
      node.operands.clear();
      drawn_[id] = true;
    }
  }

  bool isDrawn(NodeId id) const { return drawn_[id]; }
  std::vector<Tensor> valuesOf(std::span<const NodeId> nodes) const { return evaluate(graph_, nodes); }

  /// A mask has an element for each query and key, so only those that are asked for are computed.
  double elementOf(NodeId id, int64_t element) {
    const Node& node = graph_.nodes[id];
    if (const Layout* layout = viewOf(node)) {
      int64_t source = layout->offset;
      for (size_t axis = node.type.shape.size(); axis-- > 0; element /= node.type.shape[axis])
        source += element % node.type.shape[axis] * layout->strides[axis];
      return elementOf(node.operands[0], source);
    }
    if (const auto* elementwise = std::get_if<op::Elementwise>(&node.op)) {
      std::array<double, 3> operands{};
      for (size_t place = 0; const NodeId operand : node.operands) operands.at(place++) = elementOf(operand, element);
      return applyOnce(elementwise->op, graph_.nodes[node.operands.back()].type.dtype, node.type.dtype, operands);
    }
    if (!whole_.contains(id)) whole_[id] = valuesOf({&id, 1}).front().doubles();
    return whole_[id].at(element);
  }

private:
  Graph graph_;
  std::vector<bool> drawn_;
  std::map<NodeId, std::vector<double>> whole_;
};

}  // namespace

std::vector<Region> takeRegions(Graph& graph) {
  std::vector<Region> regions(graph.nodes.size());
  const RegionRules rules{.regionOf = [&](NodeId id) -> const Region& { return regions[id]; }};
  for (size_t id = 0; id < regions.size(); ++id) {
    const Node& node = graph.nodes[id];
    const auto isTrimmed = [&](NodeId operand) { return !regions[operand].empty(); };
    if (std::holds_alternative<op::Trim>(node.op) || std::ranges::any_of(node.operands, isTrimmed))
      regions[id] = inferRegion(graph, node, rules);
  }
  const std::vector<int> readers = countReaders(graph);
  for (size_t id = regions.size(); id-- > 0;) {
    Node& node = graph.nodes[id];
    if (!std::holds_alternative<op::Trim>(node.op)) continue;
    // What only a Trim reads need not be computed in full either, once its sizes are there.
    const NodeId operand = node.operands[0];
    for (const Bound& bound : regions[id]) {
      if (readers[operand] == 1 && bound.size < operand) regions[operand] = withBound(regions[operand], bound);
    }
    node.op = op::View{contiguous(node.type.shape)};
    node.operands.resize(1);
  }
  return regions;
}

void markUsualExtents(const Graph& graph, std::vector<Group>& groups) {
  std::vector<std::pair<Axis*, NodeId>> limited;
  for (Group& group : groups) {
    for (Axis& axis : group.axes) {
      if (axis.limit >= 0) limited.emplace_back(&axis, group.slots[axis.limit].node);
    }
  }
  if (limited.empty()) return;
  const SizeDraw draw(graph, {});
  std::erase_if(limited, [&](const auto& each) { return !draw.isDrawn(each.second); });
  std::vector<NodeId> nodes(limited.size());
  std::ranges::transform(limited, nodes.begin(), &std::pair<Axis*, NodeId>::second);
  const std::vector<Tensor> values = draw.valuesOf(nodes);
  // Experts of one size get the mean of their draws, and so share their kernels.
  std::map<std::pair<int64_t, int64_t>, std::vector<int64_t>> totals;
  const auto kindOf = [&](size_t index) { return std::pair(limited[index].first->extent, values[index].count()); };
  for (size_t index = 0; index < limited.size(); ++index) {
    const std::vector<int64_t> counts = values[index].integers();
    totals[kindOf(index)].push_back(std::reduce(counts.begin(), counts.end()));
  }
  for (size_t index = 0; index < limited.size(); ++index) {
    const std::vector<int64_t>& all = totals[kindOf(index)];
    limited[index].first->usual = std::max<int64_t>(ceilDiv(std::reduce(all.begin(), all.end()), std::ssize(all)), 1);
  }
}

BufferValues limitsAt(const Graph& graph, const Plan& plan, const std::map<std::string, int64_t>& sizes) {
  std::vector<int> buffers;
  std::vector<NodeId> nodes;
  for (const Step& step : plan.steps) {
    for (const auto& [argument, values] : usualLimitsOf(plan.kernels[step.kernel].kernel)) {
      buffers.push_back(step.buffers[argument]);
      nodes.push_back(plan.buffers[buffers.back()].node);
    }
  }
  if (nodes.empty()) return {};
  BufferValues limits;
  for (size_t index = 0; const Tensor& value : SizeDraw(graph, sizes).valuesOf(nodes))
    limits[buffers[index++]] = value.integers();
  return limits;
}

BufferValues limitsAt(const Graph& graph, const Plan& plan, size_t entry, std::span<const int64_t> sizes) {
  std::map<std::string, int64_t> named;
  for (const SizeRange& range : plan.entries[entry].ranges) named.emplace(range.name, sizes[named.size()]);
  return limitsAt(graph, plan, named);
}

void markBands(const Graph& graph, Plan& plan) {
  std::optional<SizeDraw> draw;
  for (Step& step : plan.steps) {
    const Kernel& kernel = plan.kernels[step.kernel].kernel;
    if (kernel.family != Family::Attention) continue;
    const auto bufferOf = [&](int argument) -> const Buffer& { return plan.buffers[step.buffers[argument]]; };
    const std::vector<Kernel> pieces =
        specialised(kernel, limitsIn(kernel, [&](int argument) { return bufferOf(argument).usual; }));
    if (pieces.size() != 1) continue;
    step.band = sampleBand(pieces.front(), [&](int argument, int64_t element) {
      if (!draw) draw.emplace(graph, std::map<std::string, int64_t>());
      return draw->elementOf(bufferOf(argument).node, element);
    });
  }
}

bool hasDrawnRouting(const Plan& plan) {
  return !plan.sampled && std::ranges::any_of(plan.kernels, hasUsualExtents, &PlannedKernel::kernel);
}

}  // namespace temper
