#pragma once

#include "backends/cpu/codegen/ir.h"

namespace temper::cpu {

/// A pass along a row in vectors, `unroll` of them to each turn of its loop.
struct RowLoop {
  int64_t length = 1;
  int width = 1;
  int64_t unroll = 1;
  Index limit;                 ///< How much of the length is in use.
  std::optional<Index> first;  ///< Where the part in use begins, if not at 0.

  /// How many sets of running values are worth having. Each place in a turn has its own, so none waits for another.
  int64_t sets() const { return std::min(unroll, ceilDiv(length, width)); }

  /// `running` holds sets() sets, one after the other. `body` gets a position, the lanes that are in use
  /// there, and a set to update.
  Values run(Ir& ir, Values running, llvm::function_ref<void(Index, Lanes, std::span<llvm::Value*>)> body) const;
};

}  // namespace temper::cpu
