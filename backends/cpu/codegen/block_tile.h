#pragma once

#include <map>

#include "backends/cpu/codegen/block_codes.h"
#include "backends/cpu/knobs.h"

namespace temper::cpu {

/// The register tiles of a matmul with block-quantised weights, which they decode as they go, and the packed rows of
/// activations that they read. Those are float32, or for integer arithmetic groups of bytes, each followed by its scale
/// and its sum.
class BlockTiles {
public:
  BlockTiles(Ir& ir, const Kernel& kernel, const BlockKnobs& knobs);

  /// From one packed row to the next.
  int64_t rowBytes() const { return rowBytes_; }
  /// `step` is the stride of the row's elements.
  void packRow(Pointer from, int64_t step, Pointer to) const;
  /// Writes the products of some packed rows and the weights' rows from `column` on, to rows of `tileColumns()`.
  void run(int64_t rows, int64_t columns, Pointer left, Pointer weights, Index column, Pointer results);

private:
  struct Tile;

  void roundGroup(Pointer from, int64_t step, Pointer to) const;
  void write(const Tile& tile, Pointer results) const;
  void addInBytes(const Tile& tile, Pointer left, std::span<CodeGroup> groups, Values& sums) const;
  void addInFloats(const Tile& tile, Pointer left, std::span<CodeGroup> groups, Values& sums) const;

  Ir& ir_;
  const BlockKnobs& knobs_;
  const BlockFormat& format_;
  bool inBytes_;
  int64_t depth_;
  int64_t groupBytes_;
  int64_t rowBytes_;
  std::map<std::pair<int64_t, int64_t>, llvm::Function*> functions_;
};

}  // namespace temper::cpu
