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
  Lanes lanes() const { return lanes_; }
  size_t vectorAxis() const { return along_; }

private:
  Index offsetOf(const Layout& layout) const;
  llvm::Value* compute(const Term& term);
  llvm::Value* gather(const Term& term);

  Ir* ir_;
  const Kernel* kernel_;
  std::vector<Pointer> arguments_;
  std::vector<AxisSet> variation_;
  size_t along_;
  Lanes lanes_;
  std::vector<Index> coordinates_;
  AxisSet fixed_;
  Values values_;
};

}  // namespace temper::cpu
