// The tiles of keys that a mask hides from all of a block's queries.
#pragma once

#include "finish.cuh"
#include "splits.cuh"

/// Beside any logit that is not masked, one of at most this has a probability of exactly 0.
[[maybe_unused]] constexpr float kMaskedLogit = -1e30f;

/// Whether so many tiles from `first` on are hidden. All the block's threads must call it.
template <int Tiles, typename Op>
DEVICE bool areHidden(const Op& op, const Corner& corner, Index first) {
  constexpr int kAcross = Tiles * Op::kBlockKeys / Op::kMaskWidth;
  bool shown = false;
#pragma unroll 4
  for (int place = threadIndex(); place < Op::kBlockRows * kAcross; place += Op::kThreads) {
    const Index row = atMost(corner.row + place / kAcross, op.rows(corner.batch) - 1);
    const Index key = first * Op::kBlockKeys + place % kAcross * Op::kMaskWidth;
    const auto logits = op.mask(corner.batch, row, atMost(key, (op.inner() - 1) & -Op::kMaskWidth));
#pragma unroll
    for (int i = 0; i < Op::kMaskWidth; ++i) shown |= !(logits[i] <= kMaskedLogit);
  }
  return !__syncthreads_or(shown);
}

/// Without the hidden ones at either end. A barrier is slow, so it first takes several at a time.
template <typename Op>
DEVICE Share visibleTiles(const Op& op, const Corner& corner, Share tiles) {
  constexpr int kSeveral = 4;
  while (tiles.count() > kSeveral && areHidden<kSeveral>(op, corner, tiles.end - kSeveral)) tiles.end -= kSeveral;
  while (tiles.count() > 1 && areHidden<1>(op, corner, tiles.end - 1)) --tiles.end;
  while (tiles.count() > 1 && areHidden<1>(op, corner, tiles.first)) {
    ++tiles.first;
    while (tiles.count() > kSeveral && areHidden<kSeveral>(op, corner, tiles.first)) tiles.first += kSeveral;
  }
  return tiles;
}
