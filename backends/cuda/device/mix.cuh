// The second matmul of attention, whose left operand is already in a warp's registers.
#pragma once

#include "multiply.cuh"

/// Adds weights × values in 16 bits, where two fragments of weights are a left operand as they lie. They are rounded to
/// bfloat16, or split into two halves.
template <int M, int N, int K, typename Value, int Keys, int Columns>
DEVICE void mix(Fragments<float, M, N>& sums, const Fragments<float, M, K>& weights, Tile<Value, Keys, Columns> values,
                int firstKey) {
#pragma unroll
  for (int k = 0; k < K; k += 2) {
    unsigned high[M][4];
    unsigned low[M][4];
#pragma unroll
    for (int i = 0; i < 4 * M; ++i) {
      const float first = weights[i / 4][k + i % 4 / 2][i % 2 * 2];
      const float second = weights[i / 4][k + i % 4 / 2][i % 2 * 2 + 1];
      if constexpr (kSame<Value, Half>) {
        splitPair(high[i / 4][i % 4], low[i / 4][i % 4], first, second);
      } else {
        high[i / 4][i % 4] = bfloatPair(first, second);
      }
    }
#pragma unroll
    for (int n = 0; n < N; n += 2) {
      unsigned words[4];
      loadMatricesTransposed(words, values.at(firstKey + 8 * k + laneIndex() % 16, 8 * n + laneIndex() / 16 * 8));
#pragma unroll
      for (int i = 0; i < 2 * M; ++i) {
        auto& own = sums[i / 2][n + i % 2];
        if constexpr (kSame<Value, Half>) {
          mmaHalf(own, low[i / 2], words[i % 2 * 2], words[i % 2 * 2 + 1]);
          mmaHalf(own, high[i / 2], words[i % 2 * 2], words[i % 2 * 2 + 1]);
        } else {
          mmaBfloat(own, high[i / 2], words[i % 2 * 2], words[i % 2 * 2 + 1]);
        }
      }
    }
  }
}

/// Likewise in FP32. A row's weights lie in four neighbouring lanes, which hand them round.
template <int M, int N, int K, int Keys, int Columns>
DEVICE void mix(Fragments<float, M, N>& sums, const Fragments<float, M, K>& weights, Tile<float, Keys, Columns> values,
                int firstKey) {
#pragma unroll 1
  for (int holder = 0; holder < 4; ++holder) {
#pragma unroll
    for (int k = 0; k < 2 * K; ++k) {
      float rows[2 * M];
#pragma unroll
      for (int r = 0; r < 2 * M; ++r) {
        rows[r] = __shfl_sync(kWholeWarp, weights[r / 2][k / 2][r % 2 * 2 + k % 2], laneIndex() / 4 * 4 + holder);
      }
#pragma unroll
      for (int n = 0; n < N; ++n) {
        const Pack<float, 2> pair = loadPack<2>(values.at(firstKey + k / 2 * 8 + 2 * holder + k % 2, columnIn(n, 0)));
#pragma unroll
        for (int i = 0; i < 4 * M; ++i) sums[i / 4][n][i % 4] = fmaf(rows[i / 2], pair[i % 2], sums[i / 4][n][i % 4]);
      }
    }
  }
}
