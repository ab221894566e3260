#pragma once

#include <map>

#include "backends/cpu/arithmetic.h"
#include "backends/cpu/codegen/byte_rows.h"
#include "backends/cpu/codegen/spans.h"

namespace temper::cpu {

/// A matmul whose accumulators stay in registers: `rows` × `vectors` of them.
struct TileShape {
  Arithmetic arithmetic;
  int width = 1;
  int64_t rows = 1;
  int64_t vectors = 1;
  int64_t leftRow = 0;  ///< The left operand's strides, from row to row and from step to step.
  int64_t leftStep = 1;
  int64_t rightStep = 0;  ///< If not 0, the right operand is not packed, and has this stride from step to step.
  int64_t sumRow = 0;     ///< The stride between rows of the accumulators.
  int64_t unroll = 1;
  bool raggedDepth = true;  ///< The steps may not be a multiple of `unroll`.
  int64_t aheadSteps = 0;   ///< If not 0, the panel is fetched into the first cache so many steps ahead.
  int64_t laterBytes = 0;   ///< So much of TileCall::later is fetched into the second cache in each turn of the loop.
  std::optional<ByteRows> byteRows;  ///< If the arithmetic has its left operand packed so.

  int64_t columns() const { return vectors * width; }
  /// The elements from one step of the panel to the next.
  int64_t panelStep() const { return rightStep != 0 ? rightStep : columns() * arithmetic.group; }
};

struct TileCall {
  Pointer left;
  Pointer panel;
  Pointer accumulators;
  Index steps;                    ///< The depth, in groups.
  llvm::Value* resume = nullptr;  ///< Whether to add to the accumulators that are there. Null for never.
  Pointer later;
  Pointer columnSums;  ///< With ByteRows.
};

/// Writes each size of a tile once, as a function of its own, so that it has all the registers.
class Tiles {
public:
  /// `allRows` is the extent that the tiles cover, which decides the height of the last. If it is not known, any may
  /// come.
  Tiles(Ir& ir, const TileShape& shape, std::optional<int64_t> allRows) : ir_(ir), shape_(shape), allRows_(allRows) {}

  const TileShape& shape() const { return shape_; }
  /// Computes the tile of these rows, for so many columns of its panel.
  void run(Span rows, int64_t columns, const TileCall& call);

private:
  llvm::Function* functionFor(int64_t rows, int64_t vectors, bool resumable);

  Ir& ir_;
  TileShape shape_;
  std::optional<int64_t> allRows_;
  std::map<std::pair<int64_t, int64_t>, llvm::Function*> functions_;
};

}  // namespace temper::cpu
