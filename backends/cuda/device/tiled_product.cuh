// A Contraction: each block computes a tile of the result over its share of the depth, and each warp a part of the
// tile.
#pragma once

#include "multiply.cuh"
#include "tile.cuh"

/// Leaves this block's sums in `partials`. The last of a tile's blocks to finish adds them all up, in a fixed order so
/// that the result repeats, and is the one that gets true. The counter is back at 0 afterwards.
template <typename Op, typename Sum, int M, int N>
DEVICE bool joinSplits(Fragments<Sum, M, N>& sums, Index tile, int split, unsigned* counters, void* partials) {
  constexpr int kOwn = M * N * 4;
  volatile Sum* const first =
      static_cast<Sum*>(partials) + static_cast<long long>(tile) * Op::kSplits * kOwn * Op::kThreads + threadIndex();
#pragma unroll
  for (int i = 0; i < kOwn; ++i) first[(split * kOwn + i) * Op::kThreads] = sums[i / 4 / N][i / 4 % N][i % 4];
  __threadfence();
  __syncthreads();
  const bool last = threadIndex() == 0 && atomicInc(counters + tile, Op::kSplits - 1) == Op::kSplits - 1;
  if (!__syncthreads_or(last)) return false;
  __threadfence();
#pragma unroll 1
  for (int other = 0; other < Op::kSplits; ++other) {
#pragma unroll
    for (int i = 0; i < kOwn; ++i) {
      Sum& sum = sums[i / 4 / N][i / 4 % N][i % 4];
      const Sum partial = first[(other * kOwn + i) * Op::kThreads];
      sum = other == 0 ? partial : add(sum, partial);
    }
  }
  return true;
}

template <typename Op>
DEVICE void tiledProduct(const Op& op, unsigned* counters, void* partials) {
  using Math = typename Op::Math;
  using LeftTile = Tile<typename Math::Left, Op::kBlockRows, Op::kBlockDepth>;
  using RightTile = Tile<typename Math::Right, Op::kBlockColumns, Op::kBlockDepth>;
  constexpr int kStageBytes = LeftTile::kBytes + RightTile::kBytes;
  static_assert(Op::kStages * kStageBytes == Op::kSharedBytes);
  constexpr Index kDown = kParts<Op::kRows, Op::kBlockRows>;
  constexpr Index kAcross = kParts<Op::kColumns, Op::kBlockColumns>;
  constexpr Index kTurns = kParts<Op::kInner, Op::kBlockDepth>;
  constexpr Index kTurnsOfSplit = kParts<kTurns, Op::kSplits>;
  constexpr int kWarpsAcross = Op::kBlockColumns / Op::kWarpColumns;

  // Tiles go down a band of kBand rows of tiles before they move right, so that those in flight share their operands.
  const int split = static_cast<int>(blockIndex() % Op::kSplits);
  const Index tile = blockIndex() / Op::kSplits;
  const Index batch = tile / (kDown * kAcross);
  const Index band = tile % (kDown * kAcross) / (Op::kBand * kAcross);
  const Index inBand = tile % (kDown * kAcross) % (Op::kBand * kAcross);
  const Index height = atMost(kDown - band * Op::kBand, Op::kBand);
  const Index firstRow = (band * Op::kBand + inBand % height) * Op::kBlockRows;
  const Index firstColumn = inBand / height * Op::kBlockColumns;
  const Index firstTurn = split * kTurnsOfSplit;
  const int warpRow = threadIndex() / kWarp / kWarpsAcross * Op::kWarpRows;
  const int warpColumn = threadIndex() / kWarp % kWarpsAcross * Op::kWarpColumns;
  const bool idle = firstRow + warpRow >= Op::kRows || firstColumn + warpColumn >= Op::kColumns;

  const auto leftTile = [](int stage) { return LeftTile{sharedMemory() + stage * kStageBytes}; };
  const auto rightTile = [](int stage) { return RightTile{sharedMemory() + stage * kStageBytes + LeftTile::kBytes}; };
  const auto leftLine = [&](int row) { return op.left(batch, atMost(firstRow + row, Op::kRows - 1)); };
  const auto rightLine = [&](int column) { return op.right(batch, atMost(firstColumn + column, Op::kColumns - 1)); };

  Fragments<typename Math::Sum, Op::kWarpRows / 16, Op::kWarpColumns / 8> sums = {};
  pipeline<Op::kStages>(
      atMost(kTurns - firstTurn, kTurnsOfSplit),
      [&](Index turn, int stage) {
        leftTile(stage).template fill<Op::kThreads>((firstTurn + turn) * Op::kBlockDepth, leftLine);
        rightTile(stage).template fill<Op::kThreads>((firstTurn + turn) * Op::kBlockDepth, rightLine);
      },
      [&](Index, int stage) {
        if (!idle) multiplyTiles<Math, Op::kBlockDepth>(sums, leftTile(stage), warpRow, rightTile(stage), warpColumn);
      });
  if constexpr (Op::kSplits > 1) {
    if (!joinSplits<Op>(sums, tile, split, counters, partials)) return;
  }
  if (!idle) finish(op, batch, firstRow + warpRow, firstColumn + warpColumn, sums);
}
