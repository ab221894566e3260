#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "core/graph/layout.h"
#include "core/graph/scalar_op.h"
#include "core/graph/weight.h"

namespace temper {

/// The primitives that every ONNX operator is written in. Each has one result.
namespace op {

struct Input {};

struct Constant {
  Weight weight;
};

/// Operands have the result's shape.
struct Elementwise {
  ScalarOp op;
};

/// Reshape, transpose, slice, broadcast and sliding windows: picks from the operand's row-major elements.
struct View {
  Layout layout;
};

/// A View of operand 0 that operand 1, which has the result's shape, moves by index × stride. An index lies in
/// [-limit, limit), and a negative one counts from the end.
struct Gather {
  Layout layout;
  int64_t stride;
  int64_t limit;
};

struct Concat {
  size_t axis;
};

/// Folds the last axis away, by Add, Mul, Min or Max.
struct Reduce {
  ScalarOp op;
};

/// [batch..., m, k] by [batch..., k, n]. The operands' types may be narrower than the result's.
struct MatMul {};

/// Operand 0, with the elements at the flat positions in operand 1 replaced by (Cast) or combined with operand 2.
struct Scatter {
  ScalarOp op;
};

/// The positions that would sort the last axis, stably.
struct ArgSort {
  bool descending;
};

}  // namespace op

using Op = std::variant<op::Input, op::Constant, op::Elementwise, op::View, op::Gather, op::Concat, op::Reduce,
                        op::MatMul, op::Scatter, op::ArgSort>;

/// An index into Graph::nodes.
using NodeId = int;

struct Node {
  Op op;
  std::vector<NodeId> operands;
  TensorType type;
  bool constant = false;  ///< Depends on no input. It is computed when its value is first needed.
  int origin = 0;         ///< An index into Graph::origins.
};

/// A node of the model as its author wrote it.
struct Origin {
  std::string op;
  std::string name;
};

struct NamedValue {
  std::string name;
  NodeId node = 0;
};

/// A model with fixed shapes. Operands come before the nodes that read them.
struct Graph {
  std::vector<Node> nodes;
  std::vector<Origin> origins;
  std::vector<NamedValue> inputs;
  std::vector<NamedValue> outputs;
  /// Inputs whose values have decided a shape or a branch, so that the graph is right only for these.
  std::map<std::string, Tensor> fixedInputs;
};

std::vector<NodeId> nodesOf(std::span<const NamedValue> values);

/// `MatMul "/encoder/layer.0/dense"`, or just the operator if the node has no name.
std::string textOf(const Origin& origin);

}  // namespace temper
