#include "core/passes/precision.h"

#include <algorithm>

#include "core/passes/integer_matmul.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// The type from which a constant was widened, or else its own.
DType storedType(Value weight) {
  const Graph& graph = weight.builder().graph();
  const Node* node = &graph.nodes[weight.id()];
  while (viewOf(*node)) node = &graph.nodes[node->operands[0]];
  return applies(*node, ScalarOp::Cast) ? graph.nodes[node->operands[0]].type.dtype : node->type.dtype;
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

std::optional<Value> lowerMatMul(Value a, Value b, const TensorType& type, Precision precision) {
  const bool integer = precision == Precision::Int8 || precision == Precision::Int32;
  const DType held = precision == Precision::Int32 ? DType::I32 : DType::I8;
  if (integer || precision == Precision::Own) {
    if (const auto product = matMulOfQuantised(a, b, type, held)) return product;
  }
  if (type.dtype != DType::F32 || a.extent(-1) < kShallowestLowered) return {};
  if (!b.isConstant()) {
    // With few rows, as in decoding, converting the keys and values would cost more than it saves.
    if ((precision != Precision::Bf16 && !integer) || a.isConstant() || a.extent(-2) < kShallowestLowered) return {};
    return a.builder().add(op::MatMul{}, {castAtSource(a, DType::BF16), castAtSource(b, DType::BF16)}, type);
  }
  if (integer) return quantisedMatMul(a, b, held);
  const std::optional<DType> half = halfTypeFor(b, precision);
  if (!half) return {};
  return a.builder().add(op::MatMul{}, {*half == DType::BF16 ? cast(a, *half) : a, cast(b, *half)}, type);
}

/// A table is narrowed only where that loses nothing.
std::optional<Value> lowerTable(const Node& gather, Value table, Value indices) {
  const std::optional<DType> half = halfTypeFor(table, Precision::Own);
  if (!half) return {};
  return cast(table.builder().add(gather.op, {cast(table, *half), indices}, {*half, gather.type.shape}), DType::F32);
}

}  // namespace

Precision precisionNamed(std::string_view name) {
  const auto* found = std::ranges::find(kPrecisionNames, name);
  if (found == kPrecisionNames.end())
    throw InputError("\"{}\" is not a precision. Choose fp32, bf16, fp16, int8 or int32.", name);
  return static_cast<Precision>(found - kPrecisionNames.begin() + 1);
}

std::optional<Graph> lowerPrecision(const Graph& graph, Precision precision) {
  Builder builder;
  std::vector<Value> moved;
  std::vector<int> origins;
  bool changed = false;
  for (const Node& node : graph.nodes) {
    std::vector<Value> operands;
    for (const NodeId operand : node.operands) operands.push_back(moved[operand]);
    std::optional<Value> lowered;
    if (!node.constant && std::holds_alternative<op::MatMul>(node.op)) {
      lowered = lowerMatMul(operands[0], operands[1], node.type, precision);
    } else if (!node.constant && std::holds_alternative<op::Gather>(node.op)) {
      lowered = lowerTable(node, operands[0], operands[1]);
    }
    changed = changed || lowered;
    moved.push_back(lowered ? *lowered : builder.add(node.op, operands, node.type));
    origins.resize(builder.graph().nodes.size(), node.origin);
  }
  if (!changed) return {};
  Graph result{builder.finish().nodes, graph.origins, graph.inputs, graph.outputs};
  for (size_t id = 0; id < origins.size(); ++id) result.nodes[id].origin = origins[id];
  for (auto* ports : {&result.inputs, &result.outputs}) {
    for (NamedValue& port : *ports) port.node = moved[port.node].id();
  }
  return result;
}

}  // namespace temper
