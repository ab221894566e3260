// A warp's sums in registers, in the layout of mma.sync whether or not tensor cores compute them.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

/// M × N fragments of 16 rows by 8 columns. Of each, a lane holds two neighbouring columns in two rows.
template <typename T, int M, int N>
using Fragments = T[M][N][4];

/// The row of this lane's elements 2 × half and 2 × half + 1 in fragment m.
DEVICE int rowIn(int m, int half) { return 16 * m + 8 * half + laneIndex() / 4; }
/// The column of its elements `side` and 2 + `side` in fragment n.
DEVICE int columnIn(int n, int side) { return 8 * n + laneIndex() % 4 * 2 + side; }

/// Computes and stores what follows from the sums. A fragment row's results are all computed before any is stored, so
/// that their loads overlap.
template <typename Op, typename Sum, int M, int N>
DEVICE void finish(const Op& op, Index batch, Index firstRow, Index firstColumn, const Fragments<Sum, M, N>& sums) {
  constexpr int kWidth = Op::kWidth;
  constexpr int kPacks = 4 / kWidth;
#pragma unroll
  for (int m = 0; m < M; ++m) {
    const auto rowOf = [&](int pack) { return firstRow + rowIn(m, pack % kPacks * kWidth / 2); };
    const auto columnOf = [&](int pack) { return firstColumn + columnIn(pack / kPacks, pack * kWidth % 2); };
    Pack<typename Op::Result, kWidth> results[N * kPacks];
#pragma unroll
    for (int pack = 0; pack < N * kPacks; ++pack) {
      Pack<Sum, kWidth> sum;
#pragma unroll
      for (int i = 0; i < kWidth; ++i) sum[i] = sums[m][pack / kPacks][pack % kPacks * kWidth + i];
      results[pack] =
          op.result(batch, atMost(rowOf(pack), Op::kRows - 1), atMost(columnOf(pack), Op::kColumns - kWidth), sum);
    }
#pragma unroll
    for (int pack = 0; pack < N * kPacks; ++pack) {
      if (rowOf(pack) < Op::kRows && columnOf(pack) < Op::kColumns) {
        op.store(batch, rowOf(pack), columnOf(pack), results[pack]);
      }
    }
  }
}
