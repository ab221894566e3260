// A Contraction with very few rows, as in decoding one token. It is bound by reading the weights, so they go straight
// to registers: a team of lanes takes a few columns, and each lane every kLanes-th chunk of them.
#pragma once

#include "multiply.cuh"

/// Of the kBlockRows rows from `firstRow` on.
template <typename Op>
DEVICE void multiplyRows(const Op& op, Index batch, Index firstRow, Index firstColumn) {
  using Math = typename Op::Math;
  using Sum = typename Math::Sum;
  constexpr int kChunk = kPerChunk<typename Math::Right>;
  const int lane = threadIndex() % Op::kLanes;
  const Index rows = op.rows(batch);

  Sum sums[Op::kBlockRows][Op::kTeamColumns] = {};
#pragma unroll Op::kUnroll
  for (Index turn = 0; turn < partsOf(op.inner(), Op::kLanes * kChunk); ++turn) {
    const Index at = (turn * Op::kLanes + lane) * kChunk;
    Pack<typename Math::Right, kChunk> right[Op::kTeamColumns];
#pragma unroll
    for (int c = 0; c < Op::kTeamColumns; ++c) {
      right[c] =
          op.right(batch, atMost(firstColumn + c, Op::kColumns - 1)).template read<typename Math::Right, kChunk>(at);
    }
#pragma unroll
    for (int row = 0; row < Op::kBlockRows; ++row) {
      const auto left = op.left(batch, atMost(firstRow + row, rows - 1)).template read<typename Math::Left, kChunk>(at);
#pragma unroll
      for (int c = 0; c < Op::kTeamColumns; ++c) sums[row][c] = Math::dot(left, right[c], sums[row][c]);
    }
  }

  // Each lane finishes another of the team's sums.
  static_assert(Op::kTeamColumns <= Op::kLanes);
#pragma unroll
  for (int row = 0; row < Op::kBlockRows; ++row) {
    Pack<Sum, 1> own{};
#pragma unroll
    for (int c = 0; c < Op::kTeamColumns; ++c) {
      const Sum sum = sumAcrossLanes<Op::kLanes>(sums[row][c]);
      if (c == lane) own[0] = sum;
    }
    const Index column = firstColumn + lane;
    if (lane < Op::kTeamColumns && column < Op::kColumns && firstRow + row < rows)
      op.store(batch, firstRow + row, column, op.result(batch, firstRow + row, column, own));
  }
}

template <typename Op>
DEVICE void gemv(const Op& op) {
  constexpr int kBlockColumns = Op::kThreads / Op::kLanes * Op::kTeamColumns;
  constexpr Index kAcross = kParts<Op::kColumns, kBlockColumns>;
  const Index batch = blockIndex() / kAcross;
  const Index firstColumn = blockIndex() % kAcross * kBlockColumns;
  if (Op::kLimited && (batch >= op.batches() || firstColumn >= op.columns())) return;
#pragma unroll 1
  for (Index row = 0; row < op.rows(batch); row += Op::kBlockRows)
    multiplyRows(op, batch, row, firstColumn + threadIndex() / Op::kLanes * Op::kTeamColumns);
}
