// Weights in blocks on the integer tensor cores. Activations are rounded to bytes as they are staged, and each group's
// dot products are scaled in registers.
#pragma once

#include "blocks.cuh"
#include "multiply.cuh"

/// Activations as signed bytes, or codes as unsigned ones, with two factors for each span of a row. A span's dot
/// product is left[0] × right[0] × Σ bytes × codes − left[1] × right[1].
template <typename Format, typename Byte, int Rows, int Depth>
struct ScaledTile {
  using Bytes = Tile<Byte, Rows, Depth>;
  static constexpr int kSpan = Format::kGroup < 32 ? Format::kGroup : 32;
  static constexpr int kBytes = Bytes::kBytes + Depth / kSpan * Rows * 2 * sizeof(float);
  static_assert(Depth % Format::kGroup == 0);

  unsigned char* start;

  DEVICE Byte* at(int row, int element) const { return Bytes{start}.at(row, element); }

  DEVICE float* factorsAt(int row, int element) const {
    return reinterpret_cast<float*>(start + Bytes::kBytes) + (element / kSpan * Rows + row) * 2;
  }

  template <int Threads, int Parts, typename LineOf>
  DEVICE void fill(Index first, LineOf lineOf, int part) const {
    constexpr bool kActivations = kSame<Byte, signed char>;
    Bytes::template forEachChunk<Threads, Parts, kActivations, 1>(part, [&](int row, int element) {
      Pack<unsigned, 4> words{};
      Pack<float, 2> factors{};
      if constexpr (kActivations) {
        const auto rounded = roundToBytes<Format::kGroup / 16>(lineOf(row).template read<float, 16>(first + element));
        int total = 0;
#pragma unroll
        for (int i = 0; i < 4; ++i) total = dotBytes(kEachByte, words[i] = rounded.words[i], total);
        factors = {{rounded.scale, rounded.scale * static_cast<float>(sumAcrossLanes<kSpan / 16>(total))}};
      } else if (first + element < decltype(lineOf(0))::kMultiple) {
        const auto group = lineOf(row).template groupAt<1>(first + element);
#pragma unroll
        for (int i = 0; i < 4; ++i) words[i] = group.codes(element % Format::kGroup / 4 + i)[0];
        factors = {{group.scale(0), group.scale(0) * static_cast<float>(group.zero(0)) + group.minimum(0)}};
      }
      storePack(reinterpret_cast<unsigned*>(at(row, element)), words);
      if (element % kSpan == 0) storePack(factorsAt(row, element), factors);
    });
  }
};

template <typename Format>
struct BlockCores : Arithmetic<signed char, unsigned char, float, 32> {
  static constexpr int kUnroll = 1;

  template <typename Byte, int Rows, int Depth>
  using Staged = ScaledTile<Format, Byte, Rows, Depth>;

  template <int M, int N, typename LeftTile, typename RightTile>
  static DEVICE void step(Fragments<float, M, N>& sums, LeftTile left, int row, RightTile right, int column,
                          int depth) {
    constexpr int kSpans = kStep / LeftTile::kSpan;
    unsigned rows[M][4];
#pragma unroll
    for (int m = 0; m < M; ++m) loadLeft<Left>(rows[m], left, row + 16 * m, depth);
#pragma unroll 1
    for (int span = 0; span < kSpans; ++span) {
      const int at = depth + span * LeftTile::kSpan;
      Pack<float, 2> ofRows[2 * M];
#pragma unroll
      for (int r = 0; r < 2 * M; ++r) ofRows[r] = loadPack<2>(left.factorsAt(row + rowIn(r / 2, r % 2), at));
      forEachRight<Right, N>(right, column, depth, [&](int n, unsigned b0, unsigned b1) {
        const Pack<float, 4> ofColumns = loadPack<4>(right.factorsAt(column + columnIn(n, 0), at));
#pragma unroll
        for (int m = 0; m < M; ++m) {
          int dots[4] = {};
          // Groups of 16 each have one half of the instruction's depth.
          mmaCodes(dots, rows[m], span == 0 ? b0 : 0, span == kSpans - 1 ? b1 : 0);
#pragma unroll
          for (int i = 0; i < 4; ++i) {
            const Pack<float, 2>& ofRow = ofRows[2 * m + i / 2];
            sums[m][n][i] = fmaf(ofRow[0] * ofColumns[i % 2 * 2], static_cast<float>(dots[i]),
                                 fmaf(-ofRow[1], ofColumns[i % 2 * 2 + 1], sums[m][n][i]));
          }
        }
      });
    }
  }
};
