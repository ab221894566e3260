// A RowReduce: a team of kLanes threads passes over a row once for each reduction, and once more to store it.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

template <typename Op>
class Team {
public:
  /// A team past the last row still takes part in shuffles and barriers, but stores nothing.
  DEVICE Team(const Op& op, Index row) : op_(op), row_(row) {}

  /// Gives every thread of the team the fold of `packAt(inner)` over the row.
  template <typename T, typename Combine, typename PackAt>
  DEVICE T reduce(T identity, Combine combine, PackAt packAt) const {
    T own = identity;
    forEachPack<Op::kWidth>(op_.inner(), packAt, [&](Index inner, const Pack<T, Op::kWidth>& pack) {
#pragma unroll
      for (int i = 0; i < Op::kWidth; ++i) {
        if (!Op::kLimited || inner + i < op_.inner()) own = combine(own, pack[i]);
      }
    });
    if constexpr (Op::kLanes <= kWarp) {
      return acrossLanes<Op::kLanes>(own, combine);
    } else {
      constexpr int kWarps = Op::kLanes / kWarp;
      static_assert(Op::kThreads / kWarp * sizeof(T) <= Op::kSharedBytes);
      T* const ofWarps = reinterpret_cast<T*>(sharedMemory()) + threadIndex() / Op::kLanes * kWarps;
      own = acrossLanes<kWarp>(own, combine);
      if (laneIndex() == 0) ofWarps[threadIndex() % Op::kLanes / kWarp] = own;
      __syncthreads();
      own = ofWarps[laneIndex() % kWarps];
      // The next reduction uses the same places.
      __syncthreads();
      return acrossLanes<kWarps>(own, combine);
    }
  }

  /// Stores the first `length` results of the row.
  template <int Width, typename PackAt>
  DEVICE void store(Index length, PackAt packAt) const {
    forEachPack<Width>(length, packAt, [&](Index inner, const auto& pack) {
      if (row_ < op_.rows()) op_.store(row_, inner, pack);
    });
  }

private:
  template <int Width, typename PackAt, typename Use>
  DEVICE void forEachPack(Index length, PackAt packAt, Use use) const {
    constexpr Index kStride = Op::kLanes * Width;
    const bool whole = !Op::kLimited && length % kStride == 0;
#pragma unroll Op::kUnroll
    for (Index turn = 0; turn < partsOf(length, kStride); ++turn) {
      const Index inner = turn * kStride + threadIndex() % Op::kLanes * Width;
      const auto pack = packAt(whole ? inner : atMost(inner, (length - 1) & -Width));
      if (whole || inner < length) use(inner, pack);
    }
  }

  const Op& op_;
  Index row_;
};

template <typename Op>
DEVICE void rowReduce(const Op& op) {
  const Index row = blockIndex() * (Op::kThreads / Op::kLanes) + threadIndex() / Op::kLanes;
  if (Op::kLimited && !__syncthreads_or(row < op.rows() && !op.isPadding(row))) return;
  op.compute(Team<Op>(op, row), atMost(row, op.rows() - 1));
}
