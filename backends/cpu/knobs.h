#pragma once

#include <array>

#include "core/kernel/kernel.h"
#include "core/tuning/space.h"

/// Schedules as the generators read them. A Space leaves out the knobs that could change nothing in its kernel.
namespace temper::cpu {

/// An axis cut into blocks of one size, of which the last may be cut short.
struct Blocks {
  int64_t extent = 1;
  int64_t size = 1;
  int64_t count = 1;

  /// As few blocks as it takes for about `wanted` in each, as even as multiples of `unit` can be.
  static Blocks of(int64_t extent, int64_t wanted, int64_t unit);
};

/// Blocks of a matmul's depth are multiples of this, and so of every unrolling.
constexpr int64_t kDepthUnit = 16;

/// Far enough to cover the second cache's latency, and for a single row, much of the memory's.
constexpr int64_t kUsualAheadBytes = 2048;

/// Whether one thread does all of a kernel.
bool runsOnOneThread(const Schedule& schedule);

/// The vector registers of a tile: its accumulators, and the operands in flight.
inline int64_t registersFor(int64_t rows, int64_t vectors) { return rows * vectors + (rows > 1 ? vectors : 1) + 1; }

struct CommonKnobs {
  explicit CommonKnobs(const Schedule& schedule);

  int width;
  int64_t unroll;
  bool steal;
};

struct TileKnobs : CommonKnobs {
  explicit TileKnobs(const Schedule& schedule);

  int64_t tileRows;
  int64_t blockRows;
  bool packRows;
};

struct ContractionKnobs : TileKnobs {
  explicit ContractionKnobs(const Schedule& schedule);
  int64_t panelColumns() const { return tileVectors * width; }
  /// Of the rows, the columns and the depth. `group` is as in Arithmetic.
  std::array<Blocks, 3> blocksOf(const Kernel& kernel, int group) const;

  int64_t tileVectors;
  int64_t blockPanels;
  int64_t blockDepth;
  bool rowsStay;
  bool splitRows;
  bool fetchAhead;
  bool fetchNext;
  bool fetchResult;
  int64_t aheadBytes;
};

/// For a Contraction whose weights are in blocks. A GEMV has no knobs for its one row.
struct BlockKnobs {
  explicit BlockKnobs(const Schedule& schedule);
  int64_t tileColumns() const { return tileVectors * width; }
  Blocks rowBlocksOf(const Kernel& kernel) const;
  Blocks columnBlocksOf(const Kernel& kernel) const;

  int width;
  int64_t tileRows;
  int64_t tileVectors;
  int64_t blockRows;
  int64_t blockTiles;
  int64_t aheadBytes;
  bool splitRows;
  bool steal;
};

struct AttentionKnobs : TileKnobs {
  explicit AttentionKnobs(const Schedule& schedule);

  int64_t keyVectors;
  int64_t valueVectors;
  bool keysInPlace;
  bool valuesInPlace;
  bool skipMasked;
  int64_t keyParts;
};

/// For RowReduce and Map.
struct StreamKnobs : CommonKnobs {
  explicit StreamKnobs(const Schedule& schedule);
  Blocks rowBlocks(int64_t rows, int64_t length) const { return Blocks::of(rows, ceilDiv(block, length), 1); }

  int64_t block;
  bool keep;
};

}  // namespace temper::cpu
