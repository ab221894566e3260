#pragma once

#include "backends/npu/lowering/formula.h"

namespace temper::npu {

/// A kernel's terms, to which a lowering adds its own, and some of which it redefines. So an operand may come after the
/// term that reads it. A gather's index is already wrapped and clamped, in 64 bits.
class Terms {
public:
  explicit Terms(const Kernel& kernel);

  const Term& operator[](int term) const { return terms_[term]; }
  int size() const { return static_cast<int>(terms_.size()); }
  /// Those along which it changes.
  sim::Axes axesOf(int term) const { return axes_[term]; }
  sim::Axes inner() const { return inner_; }
  /// What the kernel stores.
  int result() const { return result_; }

  int floating(double value);
  /// Of the type of its last operand.
  int apply(ScalarOp op, std::vector<int> operands);
  int cast(int term, DType type);
  int reduce(ScalarOp op, int operand);
  /// Stands for whatever the tile that is bound to it holds.
  int placeholder(DType type, sim::Axes axes);
  /// From now on `term` is computed as `other` is.
  void redefine(int term, int other) { terms_[term] = terms_[other]; }

private:
  int add(Term term, sim::Axes axes);
  int withinTable(int index, int64_t limit);

  std::vector<Term> terms_;
  std::vector<sim::Axes> axes_;
  sim::Axes inner_;
  int result_;
};

}  // namespace temper::npu
