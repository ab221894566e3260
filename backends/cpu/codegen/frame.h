#pragma once

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/codegen/scope.h"

namespace temper::cpu {

/// One thread's view of a running kernel: its arguments, its scratch memory and its share of the tasks.
class Frame {
public:
  /// `parameters` are those of a TemperKernel.
  Frame(Ir& ir, const Kernel& kernel, const Values& parameters, Footprint& footprint);

  Scope scope(Role along, int width) const { return whole_.along(along, width); }
  Index extentOf(Role role) const { return whole_.extentOf(role); }
  Index threads() const { return threads_; }
  Pointer argument(int index) const { return arguments_[index]; }
  /// Memory of this thread's own, aligned to a cache line.
  Pointer scratch(DType type, int64_t count);

  /// Memory that all threads see at the same address.
  Pointer sharedScratch(DType type, int64_t count);
  /// Each thread calls this once it has done its tasks. The last to come runs `body`, and sees all that they wrote.
  void afterAllThreads(llvm::function_ref<void()> body);

  /// Each thread has a stretch of the tasks. If it may `steal`, it then helps the others with theirs.
  void forEachTask(Index count, bool steal, llvm::function_ref<void(Index)> body);

private:
  Ir& ir_;

  Footprint& footprint_;
  std::vector<Pointer> arguments_;
  Scope whole_;
  Pointer workspace_;
  Index thread_;
  Index threads_;
  llvm::Instruction* scratchOffset_;
};

/// Remembers which part of an operand a thread's scratch memory holds, so that it is packed once for many tasks.
class PackedPart {
public:
  /// It holds none at first.
  explicit PackedPart(Ir& ir);
  /// Runs `pack` unless that was last done for this part.
  void hold(Index part, llvm::function_ref<void()> pack) const;

private:
  Ir& ir_;
  Pointer part_;
};

}  // namespace temper::cpu
