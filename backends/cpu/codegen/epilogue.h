#pragma once

#include "backends/cpu/codegen/scope.h"

namespace temper::cpu {

/// A block of a matmul's results, in scratch memory.
struct Accumulators {
  Pointer start;
  int64_t rowStride = 0;
  Index firstRow;
  Index endRow;
  Index firstColumn;
  int64_t columns = 0;
  std::optional<Pointer> rowScales;  ///< A factor for each row, from the first.
};

/// Takes the accumulators as the kernel's MatMul over Inner, and computes and stores what follows from them.
void emitEpilogue(Ir& ir, const Kernel& kernel, const Scope& batch, const Accumulators& accumulators);

/// Fetches the places that the epilogue will write, and the residuals that it will read.
void prefetchEpilogue(Ir& ir, const Kernel& kernel, const Scope& batch, const Accumulators& accumulators);

}  // namespace temper::cpu
