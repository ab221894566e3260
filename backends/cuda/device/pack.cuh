// Neighbouring elements that move together, and the lines of an operand that they come from.
#pragma once

#include "scalar.cuh"

template <typename T, int N>
struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Pack {
  T lanes[N];

  DEVICE T& operator[](int i) { return lanes[i]; }
  DEVICE const T& operator[](int i) const { return lanes[i]; }
};

/// The elements in the widest load.
template <typename T>
constexpr int kPerChunk = 16 / sizeof(T);

/// Small elements move as words, which the compiler would otherwise load one by one.
template <int N, typename T>
DEVICE Pack<T, N> loadPack(const T* from) {
  if constexpr (sizeof(T) < 4 && sizeof(T) * N >= 4) {
    const auto words = *reinterpret_cast<const Pack<unsigned, sizeof(T) * N / 4>*>(from);
    return bitCast<Pack<T, N>>(words);
  } else {
    return *reinterpret_cast<const Pack<T, N>*>(from);
  }
}

template <typename T, int N>
DEVICE void storePack(T* to, const Pack<T, N>& pack) {
  if constexpr (sizeof(T) < 4 && sizeof(T) * N >= 4) {
    using Words = Pack<unsigned, sizeof(T) * N / 4>;
    const auto words = bitCast<Words>(pack);
    *reinterpret_cast<Words*>(to) = words;
  } else {
    *reinterpret_cast<Pack<T, N>*>(to) = pack;
  }
}

/// A row or column of an operand in global memory. Its length is a multiple of `Multiple`. `Dense` says that its step
/// is 1 and its start a multiple of 16.
template <typename T, Index Multiple, Index Step, bool Dense>
struct Line {
  using Element = T;
  static constexpr Index kMultiple = Multiple;
  static constexpr Index kStep = Step;
  static constexpr bool kDense = Dense;

  const T* start;
  Index length = Multiple;

  /// `at` is a multiple of N. Past the end come zeros.
  template <typename To, int N>
  DEVICE Pack<To, N> read(Index at) const {
    Pack<To, N> pack{};
    if (Dense && at + N <= length) {
      const Pack<T, N> stored = loadPack<N>(start + at);
      if constexpr (kSame<To, T>) pack = stored;
#pragma unroll
      for (int i = 0; i < N && !kSame<To, T>; ++i) pack[i] = convert<To>(stored[i]);
    } else if (!Dense || Multiple % N != 0) {
#pragma unroll
      for (int i = 0; i < N; ++i) {
        if (at + i < length) pack[i] = convert<To>(start[(at + i) * Step]);
      }
    }
    return pack;
  }
};

/// Lays a weight out as one dense, padded line for each column of each batch. A thread writes one chunk. If it is
/// interleaved, then of every 32 lines, line 8k + g holds the columns 4g to 4g + 3, at every fourth depth from k on.
template <typename Weight>
DEVICE void packWeight(const Weight& weight, typename Weight::Packed* packed) {
  using Packed = typename Weight::Packed;
  constexpr int kChunk = kPerChunk<Packed>;
  constexpr Index kChunks = Weight::kPaddedDepth / kChunk;
  const Index place = static_cast<Index>(blockIdx.x) * static_cast<Index>(blockDim.x) + static_cast<Index>(threadIdx.x);
  const Index batch = place / kChunks / Weight::kLines;
  const Index line = place / kChunks % Weight::kLines;
  const Index depth = place % kChunks * kChunk;
  if (batch >= Weight::kBatches) return;
  Pack<Packed, kChunk> chunk;
  if constexpr (Weight::kInterleaved) {
#pragma unroll
    for (int i = 0; i < kChunk; ++i) {
      const Index column = atMost(line / 32 * 32 + line % 8 * 4 + i, Weight::kColumns - 1);
      chunk[i] = weight.line(batch, column).template read<Packed, 1>(depth + line / 8 % 4)[0];
    }
  } else {
    chunk = weight.line(batch, line).template read<Packed, kChunk>(depth);
  }
  storePack(packed + place * kChunk, chunk);
}
