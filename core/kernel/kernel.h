#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "core/graph/graph.h"

namespace temper {

enum class Family : uint8_t {
  Contraction,  ///< Batch, Row, Column and Inner axes; one MatMul, and an epilogue.
  Attention,    ///< The same, where the MatMul's left side is a Softmax of another MatMul over the HeadDim axis.
                ///< In a gradient it is any expression of one or two of those.
  RowReduce,    ///< Row and Inner axes; any number of Reduce terms.
  Map,          ///< Row axes and a Column axis.
  Fallback,     ///< One primitive that fits no family. It runs on the reference interpreter.
};

/// "Contraction", "Attention", "RowReduce", "Map" or "Fallback".
std::string_view nameOf(Family family);

/// A Kernel has one axis of each role that its family uses, even if of extent 1, except that it may have any number
/// of Batch and Row axes, and a RowReduce several Inner axes.
enum class Role : uint8_t { Batch, Row, Column, Inner, HeadDim };

struct Axis {
  Role role = Role::Row;
  int64_t extent = 1;
  /// A Load term of int64, or -1. An Inner axis ends there, and along any other nothing need be stored from there on.
  /// The limit of a Row axis may change along one earlier axis, which makes it ragged.
  int limit = -1;
  /// If the limit depends on the model's data, what its values usually add up to. Otherwise 0, for the whole extent.
  int64_t usual = 0;
};

/// Moves a kernel's stores by `stride` times the value of a Load term, which is clamped to [0, highest].
struct Shift {
  int term = 0;
  int64_t stride = 0;
  int64_t highest = 0;
};

/// A bit for each element of a tensor, which is set unless that is zero. Null stands for all set.
using Nonzeros = std::shared_ptr<const std::vector<uint64_t>>;

struct Argument {
  TensorType type;        ///< Flat, except in a Fallback, and for blocks. Loading those gives float32.
  bool constant = false;  ///< A weight: a target may pack it ahead of time.
  bool shared =
      false;  ///< The kernels for other sizes read it too, so its packed form must not depend on the schedule.
  /// Only for a target whose time depends on them: the zeros with which it is tuned, and what stands for those in the
  /// kernel's text. The kernel is right with any others.
  Nonzeros nonzeros;
  std::string zeros;
};

/// One step of a kernel's scalar expression.
struct Term {
  enum class Kind : uint8_t {
    Float,    ///< `floating`
    Integer,  ///< `integer`
    Load,     ///< `argument` at `layout`, moved as op::Gather says by an operand, which is clamped to its limits
    Apply,    ///< `op` on the operands
    Reduce,   ///< The operand folded by `op` over the Inner axes
    MatMul,   ///< The sum of the two operands' products over the axis with role `over`
    Softmax,  ///< Of the operand, over the Inner axis
  };

  Kind kind = Kind::Float;
  DType type = DType::F32;
  std::vector<int> operands;  ///< Earlier terms.
  ScalarOp op = ScalarOp::Cast;
  Role over = Role::Inner;
  double floating = 0;
  int64_t integer = 0;
  int argument = 0;
  Layout layout;
  int64_t indexStride = 0;
  int64_t indexLimit = 0;
  /// A MatMul with blocks may round its left operand to bytes, as op::MatMul says. In a Target::checkedForm, a Cast to
  /// bfloat16 that a MatMul multiplies may round at any scale.
  bool rounds = false;
};

/// A fused computation, free of any target, name or value of a weight. At each point of its axes, it stores the last
/// term to the last argument.
struct Kernel {
  Family family = Family::Map;
  std::vector<Axis> axes;  ///< In the order of Role.
  std::vector<Argument> arguments;
  std::vector<Term> terms;
  Layout store;
  Op primitive;  ///< What a Fallback computes from its other arguments.
  std::optional<Shift> shift;
};

/// The product of the extents of the axes with this role.
int64_t extentOf(const Kernel& kernel, Role role);
Shape extentsOf(const Kernel& kernel);

/// Axes, by their index. An axis of extent 2 or more at least doubles a tensor, so there cannot be more.
using AxisSet = std::bitset<64>;

AxisSet axesWith(const Kernel& kernel, Role role);
/// The axes along which the layout moves.
AxisSet axesOf(const Layout& layout);
/// For each term, the axes along which its value changes.
std::vector<AxisSet> variationOf(const Kernel& kernel);

/// The elements of the last argument that the kernel stores.
std::vector<int64_t> storedElementsOf(const Kernel& kernel);
/// The index of the MatMul term that sums over this role.
int matMulOver(const Kernel& kernel, Role role);

bool readsBlocks(const Kernel& kernel);
/// The type of the argument that is the right operand of a Contraction, if it holds blocks.
std::optional<DType> blockWeightsOf(const Kernel& kernel);

/// These two count at the kernel's usual limits.
/// Two for each multiply-add of a MatMul, and one for each other operation.
int64_t flopsOf(const Kernel& kernel);
/// The bytes that must be read or written at least once.
int64_t bytesOf(const Kernel& kernel);

/// Whether the data decides how far some axis runs, as it does for an expert's tokens.
bool hasUsualExtents(const Kernel& kernel);

}  // namespace temper
