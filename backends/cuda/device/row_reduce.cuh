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
    forEachPack<Op::kInner, Op::kWidth>(packAt, [&](Index, const Pack<T, Op::kWidth>& pack) {
#pragma unroll
      for (int i = 0; i < Op::kWidth; ++i) own = combine(own, pack[i]);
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

  /// Stores the first `Length` results of the row.
  template <Index Length, int Width, typename PackAt>
  DEVICE void store(PackAt packAt) const {
    forEachPack<Length, Width>(packAt, [&](Index inner, const auto& pack) {
      if (row_ < Op::kRows) op_.store(row_, inner, pack);
    });
  }

private:
  template <Index Length, int Width, typename PackAt, typename Use>
  DEVICE void forEachPack(PackAt packAt, Use use) const {
    constexpr Index kStride = Op::kLanes * Width;
#pragma unroll Op::kUnroll
    for (Index turn = 0; turn < kParts<Length, kStride>; ++turn) {
      const Index inner = turn * kStride + threadIndex() % Op::kLanes * Width;
      const auto pack = packAt(Length % kStride == 0 ? inner : atMost(inner, Length - Width));
      if (Length % kStride == 0 || inner < Length) use(inner, pack);
    }
  }

  const Op& op_;
  Index row_;
};

template <typename Op>
DEVICE void rowReduce(const Op& op) {
  const Index row = blockIndex() * (Op::kThreads / Op::kLanes) + threadIndex() / Op::kLanes;
  op.compute(Team<Op>(op, row), atMost(row, Op::kRows - 1));
}
