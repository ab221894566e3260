#pragma once

#include "backends/cpu/codegen/frame.h"
#include "backends/cpu/knobs.h"

namespace temper::cpu {

/// A stretch of an axis.
struct Span {
  Index begin;
  Index end;

  Index length() const { return end - begin; }
};

/// Of these blocks, the one with this number, cut short at `extent`.
Span spanOf(const Blocks& blocks, Index block, Index extent);

/// A matmul's rows in blocks, and those in tiles. A number that is known only at run time is divided evenly then.
class RowBlocks {
public:
  /// If `extent` is not known, the number of blocks is made a multiple of `sharers`.
  RowBlocks(const Blocks& blocks, int64_t tileRows, Index extent, Index sharers);

  Index count() const { return count_; }
  Span block(Index number) const;
  void forEachTile(Span block, llvm::function_ref<void(Span)> body) const;

private:
  Blocks blocks_;
  int64_t tileRows_;
  Index extent_;
  Index count_;
};

/// Runs `body` with the rows of some of a Contraction's batches, the first of those, and their number. That is once for
/// all, unless the rows are ragged. Then it is once for each batch that has any.
void forEachRunOfBatches(Ir& ir, const Frame& frame, const Kernel& kernel,
                         llvm::function_ref<void(Index rows, Index first, Index count)> body);

/// Calls `call` with a tile's height as a number. `allRows` is the extent that the tiles cover, if that is known.
void withHeightOf(Ir& ir, Span tile, int64_t tileRows, std::optional<int64_t> allRows,
                  llvm::function_ref<void(int64_t)> call);

}  // namespace temper::cpu
