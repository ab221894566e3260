#include "core/passes/precision.h"

#include <algorithm>
#include <set>

#include "core/graph/blocks.h"
#include "core/passes/integer_matmul.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// The type from which a constant was widened, or else its own.
DType storedType(Value weight) {
  const Graph& graph = weight.builder().graph();
  const Node& node = graph.nodes[underViews(graph, weight.id())];
  return applies(node, ScalarOp::Cast) ? graph.nodes[node.operands[0]].type.dtype : node.type.dtype;
}

std::optional<DType> halfTypeFor(Value weight, Precision precision) {
  if (!weight.isConstant() || weight.dtype() != DType::F32) return {};
  const DType stored = precision == Precision::Own ? storedType(weight) : DType::F32;
  if (precision == Precision::Bf16 || stored == DType::BF16) return DType::BF16;
  if (precision == Precision::Fp16 || stored == DType::F16) return DType::F16;
  return {};
}

/// Casts what the Views pick from, so that the producer of a joint Q, K and V stores it in low precision.
Value castAtSource(Value x, DType dtype) {
  const Node node = x.builder().graph().nodes[x.id()];
  if (!viewOf(node)) return cast(x, dtype);
  return view(castAtSource({x.builder(), node.operands[0]}, dtype), x.shape(), *viewOf(node));
}

/// A weight of [rows, columns] as blocks hold it.
Value roundedToBlocks(Value matrix, DType blocks) {
  return cast(matrix.builder().add(op::Elementwise{ScalarOp::Cast}, {matrix}, {blocks, matrix.shape()}), DType::F32);
}

/// Rewrites one node after another into a new graph.
class PrecisionLowering {
public:
  PrecisionLowering(const Graph& graph, Precision precision, DType cache)
      : graph_(graph), precision_(precision), cache_(cache) {
    for (const State& state : graph.states) states_.insert(state.before);
    for (const Node& node : graph.nodes) {
      if (isEmbedding(node)) tables_.insert(underViews(graph, node.operands[0]));
    }
  }

  std::optional<Graph> run() {
    std::vector<int> origins;
    bool changed = false;
    for (const Node& node : graph_.nodes) {
      std::vector<Value> operands;
      for (const NodeId operand : node.operands) operands.push_back(moved_[operand]);
      const std::optional<Value> lowered = node.constant ? std::nullopt : lowerNode(node, operands);
      changed = changed || lowered;
      moved_.push_back(lowered ? *lowered : builder_.add(node.op, operands, node.type));
      origins.resize(builder_.graph().nodes.size(), node.origin);
    }
    if (!changed) return {};
    Graph result{builder_.finish().nodes, graph_.origins, graph_.inputs, graph_.outputs, {},
                 graph_.states,           graph_.entries};
    for (size_t id = 0; id < origins.size(); ++id) result.nodes[id].origin = origins[id];
    renumberPorts(result, [this](NodeId id) { return moved_[id].id(); });
    for (State& state : result.states) {
      for (NodeId* id : {&state.before, &state.after})
        *id = applies(result.nodes[*id], ScalarOp::Cast) ? result.nodes[*id].operands[0] : *id;
    }
    return result;
  }

private:
  /// Whether it picks whole rows of a weight that could be held in blocks.
  bool isEmbedding(const Node& node) const {
    const auto* gather = std::get_if<op::Gather>(&node.op);
    if (!gather || node.constant || node.type.dtype != DType::F32) return false;
    const Node& table = graph_.nodes[node.operands[0]];
    return table.constant && table.type.shape == Shape{gather->limit, gather->stride} &&
           gather->stride % formatOf(DType::Q8_0).length() == 0;
  }

  std::optional<Value> lowerNode(const Node& node, const std::vector<Value>& operands) {
    if (std::holds_alternative<op::MatMul>(node.op)) return lowerMatMul(node, operands);
    if (std::holds_alternative<op::Gather>(node.op)) return lowerTable(node, operands[0], operands[1]);
    if (cache_ == DType::F32 || node.type.dtype != DType::F32) return {};
    const TensorType narrow{cache_, node.type.shape};
    if (states_.contains(static_cast<NodeId>(moved_.size())))
      return cast(builder_.add(node.op, {}, narrow), DType::F32);
    if (!std::holds_alternative<op::Update>(node.op)) return {};
    return cast(builder_.add(node.op, {cast(operands[0], cache_), cast(operands[1], cache_), operands[2]}, narrow),
                DType::F32);
  }

  std::optional<Value> lowerMatMul(const Node& node, std::vector<Value> operands) {
    const auto product = [&](Value left, Value right, op::MatMul kind = {}) {
      operands[0] = left;
      operands[1] = right;
      return builder_.add(kind, operands, node.type);
    };
    const Value a = operands[0];
    const Value b = operands[1];
    const NodeId source = underViews(graph_, node.operands[1]);
    if (std::holds_alternative<op::Update>(graph_.nodes[source].op))
      return cache_ == DType::F32 ? std::nullopt : std::optional(product(a, castAtSource(b, cache_)));
    if (node.origin < std::ssize(graph_.origins) && graph_.origins[node.origin].op == kRouterOrigin) return {};
    const bool whole = operands.size() == 2;
    const bool integer = precision_ == Precision::Int8 || precision_ == Precision::Int32;
    const DType held = precision_ == Precision::Int32 ? DType::I32 : DType::I8;
    if (whole && (integer || precision_ == Precision::Own)) {
      if (const auto exact = matMulOfQuantised(a, b, node.type, held)) return exact;
    }
    if (const std::optional<NodeId> blocks = blocksUnder(graph_, source)) {
      if (precision_ == Precision::Own) return {};
      if (precision_ == Precision::Fp32) return product(a, b);
      const BlockFormat& format = formatOf(graph_.nodes[*blocks].type.dtype);
      if (precision_ == Precision::Int4 && (format.bits == 4 || tables_.contains(source)))
        return product(a, b, {format.group});
    }
    if (node.type.dtype != DType::F32 || a.extent(-1) < kShallowestLowered) return {};
    if (!b.isConstant()) {
      // With few rows, as in decoding, converting the keys and values would cost more than it saves.
      if ((precision_ != Precision::Bf16 && !integer) || a.isConstant() || a.extent(-2) < kShallowestLowered) return {};
      return product(castAtSource(a, DType::BF16), castAtSource(b, DType::BF16));
    }
    if (integer) return whole ? quantisedMatMul(a, b, held) : std::nullopt;
    if (precision_ == Precision::Int4) {
      const DType blocks = tables_.contains(source) ? DType::Q8_0 : DType::Q4_0;
      if (!whole || a.extent(-1) % formatOf(blocks).length() != 0) return {};
      const Value rows = moveAxis(oneOfEachBatch(b), -1, -2);
      const Value rounded = reshape(roundedToBlocks(reshape(rows, {-1, a.extent(-1)}), blocks), rows.shape());
      return product(a, broadcast(moveAxis(rounded, -1, -2), b.shape()), {formatOf(blocks).group});
    }
    const std::optional<DType> half = halfTypeFor(b, precision_);
    if (!half) return {};
    return product(*half == DType::BF16 ? cast(a, *half) : a, cast(b, *half));
  }

  /// A table is narrowed only where that loses nothing, except in INT4, where it would outweigh all else.
  std::optional<Value> lowerTable(const Node& gather, Value table, Value indices) {
    if (precision_ == Precision::Int4 && isEmbedding(gather) && !blocksUnder(graph_, gather.operands[0]))
      return builder_.add(gather.op, {roundedToBlocks(table, DType::Q8_0), indices}, gather.type);
    const std::optional<DType> half = halfTypeFor(table, Precision::Own);
    if (!half) return {};
    return cast(builder_.add(gather.op, {cast(table, *half), indices}, {*half, gather.type.shape}), DType::F32);
  }

  const Graph& graph_;
  Precision precision_;
  DType cache_;
  std::set<NodeId> states_;
  std::set<NodeId> tables_;  ///< A matmul with one of these is a tied head, and shares its blocks.
  Builder builder_;
  std::vector<Value> moved_;
};

}  // namespace

Precision precisionNamed(std::string_view name) {
  const auto* found = std::ranges::find(kPrecisionNames, name);
  if (found == kPrecisionNames.end())
    throw InputError("\"{}\" is not a precision. Choose fp32, bf16, fp16, int8, int32 or int4.", name);
  return static_cast<Precision>(found - kPrecisionNames.begin() + 1);
}

std::optional<Graph> lowerPrecision(const Graph& graph, Precision precision, DType cache) {
  return PrecisionLowering(graph, precision, cache).run();
}

}  // namespace temper
