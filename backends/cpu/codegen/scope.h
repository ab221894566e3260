#pragma once

#include "backends/cpu/codegen/ir.h"
#include "core/kernel/kernel.h"

namespace temper::cpu {

/// A place in a kernel's loop nest: the coordinates that are fixed there, and the terms that are already computed.
/// Every term is a vector along one axis. An inner loop works on a copy, so it sees what was computed outside it.
class Scope {
public:
  /// Vectors of `width` run along the last axis with the role `along`.
  Scope(Ir& ir, const Kernel& kernel, std::vector<Pointer> arguments, Role along, int width);

  /// A copy in which the axes with this role are at a row-major position. If the vectors run along one of them,
  /// `active` lanes from there are in use.
  Scope at(Role role, Index position, int64_t active = INT64_MAX) const;
  Scope atAxis(size_t axis, Index position, int64_t active = INT64_MAX) const;
  /// Likewise, along the vectors' axis, with these lanes in use.
  Scope atLanes(Index position, Lanes lanes) const;
  /// A copy whose axes end at their limits. It reads those that are the same throughout the kernel.
  Scope limited() const;
  /// The product of the extents of a role's axes here. A ragged one is its limit once the axis that it changes along is
  /// fixed.
  Index extentOf(Role role) const;
  /// Runs `body` unless this place lies beyond the limit of a ragged axis.
  void unlessPadding(llvm::function_ref<void()> body) const;

  /// Computes here what `term` needs and no inner loop changes.
  Scope& hoist(int term);
  /// Supplies a Reduce, MatMul or Softmax term, which only a generator can compute.
  Scope& bind(int term, llvm::Value* value);
  llvm::Value* valueOf(int term);
  /// Computes the last term and writes it to the result.
  void storeResult();

  /// Where a Load term or the result lies, with the axes that are not fixed at 0.
  Pointer addressOf(const Term& load) const { return arguments_[load.argument] + offsetOf(load.layout); }
  Pointer resultAddress() const { return arguments_.back() + offsetOf(kernel_->store); }
  /// A copy whose vectors run along another role.
  Scope along(Role role, int width) const;
  Lanes lanes() const { return lanes_; }
  size_t vectorAxis() const { return along_; }
  Index offsetOf(const Layout& layout) const;
  /// The value of a Load term of int64 here, clamped.
  Index sizeAt(int term, int64_t lowest, int64_t highest) const;

private:
  llvm::Value* compute(const Term& term);
  llvm::Value* gather(const Term& term);
  /// Of a load from blocks, whose lanes are `moved` by so many elements.
  llvm::Value* dequantise(const Term& term, llvm::Value* moved);

  Ir* ir_;
  const Kernel* kernel_;
  std::vector<Pointer> arguments_;
  std::vector<AxisSet> variation_;
  size_t along_;
  Lanes lanes_;
  std::vector<Index> extents_;
  std::vector<Index> coordinates_;
  AxisSet fixed_;
  Values values_;
};

}  // namespace temper::cpu
