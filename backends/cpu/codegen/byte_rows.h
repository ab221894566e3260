#pragma once

#include "backends/cpu/arithmetic.h"
#include "backends/cpu/codegen/ir.h"

namespace temper::cpu {

/// Rows of unsigned activations, packed for the instructions that want them signed.
///
/// A row is stored less a centre, and the tile adds the centre times the weights' column sums. `vpmaddubsw` saturates
/// unless each pair of neighbours sums to at most ±128. Few do not, so what a pair has too much goes on a list of extra
/// steps behind the row. The result is exact for any values, and only its time depends on them.
class ByteRows {
public:
  /// `depth` is the most that a row holds.
  ByteRows(const Arithmetic& arithmetic, int64_t depth);

  /// From one row to the next, in bytes.
  int64_t stride() const;

  /// Packs `length` elements from `begin` of a row that has `depth` in all, `step` apart.
  void pack(Ir& ir, Pointer row, int64_t step, int64_t depth, Index begin, Index length, Pointer to, int width) const;

  /// Completes one row's accumulators. `addStep` adds the products of four activations with one step of the panel.
  Values finish(Ir& ir, Pointer row, Pointer columnSums, Values sums,
                llvm::function_ref<Values(Values, Pointer activations, Index step)> addStep) const;

private:
  /// Stores the part of some pairs that cannot saturate, lists the rest, and gives the new length of the list.
  Index packPairs(Ir& ir, llvm::Value* evens, llvm::Value* odds, Index firstStep, Pointer to, Index listed) const;

  bool saturates_;
  int64_t depth_;
  int64_t trailerAt_;
};

}  // namespace temper::cpu
