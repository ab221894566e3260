// A Contraction with very few rows, as in decoding one token. It is bound by reading the weights, so they go straight
// to registers: a team of lanes takes a few columns, and each lane every kLanes-th chunk of them.
#pragma once

#include "multiply.cuh"

template <typename Op>
DEVICE void streamedProduct(const Op& op) {
  using Math = typename Op::Math;
  using Sum = typename Math::Sum;
  constexpr int kChunk = kPerChunk<typename Math::Right>;
  constexpr int kBlockColumns = Op::kThreads / Op::kLanes * Op::kTeamColumns;
  constexpr Index kAcross = kParts<Op::kColumns, kBlockColumns>;
  constexpr Index kTurns = kParts<Op::kInner, Op::kLanes * kChunk>;

  const Index batch = blockIndex() / kAcross;
  const Index firstColumn = blockIndex() % kAcross * kBlockColumns + threadIndex() / Op::kLanes * Op::kTeamColumns;
  const int lane = threadIndex() % Op::kLanes;

  Sum sums[Op::kRows][Op::kTeamColumns] = {};
#pragma unroll Op::kUnroll
  for (Index turn = 0; turn < kTurns; ++turn) {
    const Index at = (turn * Op::kLanes + lane) * kChunk;
    Pack<typename Math::Right, kChunk> right[Op::kTeamColumns];
#pragma unroll
    for (int c = 0; c < Op::kTeamColumns; ++c) {
      right[c] =
          op.right(batch, atMost(firstColumn + c, Op::kColumns - 1)).template read<typename Math::Right, kChunk>(at);
    }
#pragma unroll
    for (int row = 0; row < Op::kRows; ++row) {
      const auto left = op.left(batch, row).template read<typename Math::Left, kChunk>(at);
#pragma unroll
      for (int c = 0; c < Op::kTeamColumns; ++c) sums[row][c] = Math::dot(left, right[c], sums[row][c]);
    }
  }

  // Each lane finishes another of the team's sums.
  static_assert(Op::kTeamColumns <= Op::kLanes);
#pragma unroll
  for (int row = 0; row < Op::kRows; ++row) {
    Pack<Sum, 1> own{};
#pragma unroll
    for (int c = 0; c < Op::kTeamColumns; ++c) {
      const Sum sum = sumAcrossLanes<Op::kLanes>(sums[row][c]);
      if (c == lane) own[0] = sum;
    }
    const Index column = firstColumn + lane;
    if (lane < Op::kTeamColumns && column < Op::kColumns)
      op.store(batch, row, column, op.result(batch, row, column, own));
  }
}
