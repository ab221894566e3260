// The ways to multiply. In each, `step` adds kStep of the depth to a warp's sums, from two tiles whose rows run
// along the depth, and `dot` adds a chunk of the depth to one thread's sum.
#pragma once

#include "fragments.cuh"
#include "tile.cuh"

template <typename LeftType, typename RightType, typename SumType, int Step>
struct Arithmetic {
  using Left = LeftType;
  using Right = RightType;
  using Sum = SumType;
  static constexpr int kStep = Step;

  /// An operand in shared memory.
  template <typename T, int Rows, int Depth>
  using Staged = Tile<T, Rows, Depth>;

  template <int Rows, int Columns>
  using Sums = Fragments<Sum, Rows / 16, Columns / 8>;

  template <int M, int N, typename Put>
  static DEVICE void forEachPack(const Fragments<Sum, M, N>& sums, Put put) {
    forEachPair(sums, put);
  }

  template <int N>
  static DEVICE Sum dot(const Pack<Left, N>& left, const Pack<Right, N>& right, Sum sum) {
    if constexpr (sizeof(Left) == 1) {
      const auto a = bitCast<Pack<unsigned, N / 4>>(left);
      const auto b = bitCast<Pack<unsigned, N / 4>>(right);
#pragma unroll
      for (int i = 0; i < N / 4; ++i) sum = dotBytes(a[i], b[i], sum);
    } else {
#pragma unroll
      for (int i = 0; i < N; ++i) sum = multiplyAdd(convert<Sum>(left[i]), convert<Sum>(right[i]), sum);
    }
    return sum;
  }
};

/// Register tiling, for float and int. A lane has every fourth row, and 4 of every 32 columns. An Interleaved right
/// tile is laid out as packWeight says, which spreads a multiply-add's operands over both banks of registers.
template <typename T, bool Interleaved>
struct RegisterTiles : Arithmetic<T, T, T, 4> {
  static constexpr int kUnroll = 4;

  template <typename Element, int Rows, int Depth>
  using Staged = Tile<Element, Rows, Depth, true>;

  template <int Rows, int Columns>
  using Sums = Pack<T, 4>[Rows / 4][Columns / 32];

  // A load of 16 bytes takes half as long if each lane shares its address with the next lane, or the next but one.
  static DEVICE int ownRow() { return laneIndex() / 2 % 2 + laneIndex() / 16 * 2; }
  static DEVICE int ownColumn() { return laneIndex() % 2 + laneIndex() / 4 % 4 * 2; }

  template <int M, int N, typename LeftTile, typename RightTile>
  static DEVICE void step(Pack<T, 4> (&sums)[M][N], LeftTile left, int row, RightTile right, int column, int depth) {
    Pack<T, 4> lines[4 * N];
#pragma unroll
    for (int i = 0; i < 4 * N; ++i) lines[i] = loadPack<4>(right.at(column + 8 * i + ownColumn(), depth));
#pragma unroll
    for (int m = 0; m < M; ++m) {
      const Pack<T, 4> own = loadPack<4>(left.at(row + 4 * m + ownRow(), depth));
#pragma unroll
      for (int k = 0; k < 4; ++k) {
#pragma unroll
        for (int c = 0; c < 4 * N; ++c) {
          T& sum = sums[m][c / 4][c % 4];
          sum = multiplyAdd(own[k], Interleaved ? lines[c / 4 * 4 + k][c % 4] : lines[c][k], sum);
        }
      }
    }
  }

  template <int M, int N, typename Put>
  static DEVICE void forEachPack(const Pack<T, 4> (&sums)[M][N], Put put) {
#pragma unroll
    for (int i = 0; i < M * N; ++i) {
      const int row = i / N * 4 + ownRow();
      if constexpr (Interleaved) put(row, i % N * 32 + 4 * ownColumn(), sums[i / N][i % N]);
#pragma unroll
      for (int c = 0; c < 4 && !Interleaved; ++c) {
        put(row, i % N * 32 + 8 * c + ownColumn(), Pack<T, 1>{{sums[i / N][i % N][c]}});
      }
    }
  }
};

/// Register tiling in the layout of the tensor cores, on which attention relies.
struct FloatFragments : Arithmetic<float, float, float, 4> {
  static constexpr int kUnroll = 2;

  template <int M, int N, typename LeftTile, typename RightTile>
  static DEVICE void step(Fragments<float, M, N>& sums, LeftTile left, int row, RightTile right, int column,
                          int depth) {
    Pack<float, 4> rows[2 * M];
#pragma unroll
    for (int r = 0; r < 2 * M; ++r) rows[r] = loadPack<4>(left.at(row + rowIn(r / 2, r % 2), depth));
#pragma unroll
    for (int c = 0; c < 2 * N; ++c) {
      const Pack<float, 4> other = loadPack<4>(right.at(column + columnIn(c / 2, c % 2), depth));
#pragma unroll
      for (int r = 0; r < 2 * M; ++r) {
        float& sum = sums[r / 2][c / 2][r % 2 * 2 + c % 2];
        sum = dot(rows[r], other, sum);
      }
    }
  }
};

/// The left operand of mma.sync, for 16 rows.
template <typename T, typename LeftTile>
DEVICE void loadLeft(unsigned (&words)[4], LeftTile tile, int row, int depth) {
  loadMatrices(words, tile.at(row + laneIndex() % 16, depth + laneIndex() / 16 * kPerChunk<T>));
}

/// Calls `multiply(n, b0, b1)` with the right operand of mma.sync for each of N fragments.
template <typename T, int N, typename RightTile, typename Multiply>
DEVICE void forEachRight(RightTile tile, int column, int depth, Multiply multiply) {
  const int lane = laneIndex();
#pragma unroll
  for (int n = 0; n < N; n += 2) {
    unsigned words[4];
    loadMatrices(words, tile.at(column + 8 * n + lane / 16 * 8 + lane % 8, depth + lane / 8 % 2 * kPerChunk<T>));
    multiply(n, words[0], words[1]);
    multiply(n + 1, words[2], words[3]);
  }
}

template <typename Left, typename Right, typename Sum>
struct TensorCores : Arithmetic<Left, Right, Sum, 2 * kPerChunk<Right>> {
  static constexpr int kUnroll = 8;

  template <int M, int N, typename LeftTile, typename RightTile>
  static DEVICE void step(Fragments<Sum, M, N>& sums, LeftTile left, int row, RightTile right, int column, int depth) {
    unsigned rows[M][4];
#pragma unroll
    for (int m = 0; m < M; ++m) loadLeft<Left>(rows[m], left, row + 16 * m, depth);
    forEachRight<Right, N>(right, column, depth, [&](int n, unsigned b0, unsigned b1) {
#pragma unroll
      for (int m = 0; m < M; ++m) {
        if constexpr (kSame<Sum, int>) {
          mmaBytes(sums[m][n], rows[m], b0, b1);
        } else {
          mmaBfloat(sums[m][n], rows[m], b0, b1);
        }
      }
    });
  }
};

using BfloatCores = TensorCores<Bfloat, Bfloat, float>;
using ByteCores = TensorCores<unsigned char, signed char, int>;

DEVICE unsigned wordOf(unsigned short low, unsigned short high) { return low | static_cast<unsigned>(high) << 16; }

/// Two floats as two words of halves, which add up to them.
DEVICE void splitPair(unsigned& high, unsigned& low, float first, float second) {
  const unsigned short firstHigh = halfBits(first);
  const unsigned short secondHigh = halfBits(second);
  high = wordOf(firstHigh, secondHigh);
  low = wordOf(halfBits(first - halfValue(firstHigh)), halfBits(second - halfValue(secondHigh)));
}

/// Two left operands of halves, from 16 rows by 16 floats.
template <typename LeftTile>
DEVICE void splitLeft(unsigned (&high)[4], unsigned (&low)[4], LeftTile tile, int row, int depth) {
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const Pack<float, 2> pair = loadPack<2>(tile.at(row + rowIn(0, i % 2), depth + columnIn(i / 2, 0)));
    splitPair(high[i], low[i], pair[0], pair[1]);
  }
}

/// FP16 weights meet FP32 activations, so each activation is split into two halves that add up to it.
struct HalfCores : Arithmetic<float, Half, float, 16> {
  static constexpr int kUnroll = 2;

  template <int M, int N, typename LeftTile, typename RightTile>
  static DEVICE void step(Fragments<float, M, N>& sums, LeftTile left, int row, RightTile right, int column,
                          int depth) {
    unsigned high[M][4];
    unsigned low[M][4];
#pragma unroll
    for (int m = 0; m < M; ++m) splitLeft(high[m], low[m], left, row + 16 * m, depth);
    forEachRight<Half, N>(right, column, depth, [&](int n, unsigned b0, unsigned b1) {
#pragma unroll
      for (int m = 0; m < M; ++m) mmaHalf(sums[m][n], low[m], b0, b1);
#pragma unroll
      for (int m = 0; m < M; ++m) mmaHalf(sums[m][n], high[m], b0, b1);
    });
  }
};

/// Adds the product of two tiles, from these rows of each and this depth on, to a warp's sums.
template <typename Math, int Depth, typename Sums, typename LeftTile, typename RightTile>
DEVICE void multiplyTiles(Sums& sums, LeftTile left, int row, RightTile right, int column, int first) {
#pragma unroll Math::kUnroll
  for (int depth = 0; depth < Depth; depth += Math::kStep) Math::step(sums, left, row, right, column, first + depth);
}
