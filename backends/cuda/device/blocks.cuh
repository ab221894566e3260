// Block-quantised weights, which stay as they are stored. A panel interleaves the blocks of 16 rows, and a block has
// groups of codes: value = scale × (code − zero) − minimum. A Format says where the parts of a block lie.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

constexpr int kPanelRows = 16;
/// One word of each of those rows.
constexpr int kPlaneBytes = 4 * kPanelRows;
constexpr unsigned kEachByte = 0x01010101;

/// One group of N neighbouring rows of a panel.
template <typename Format, int N>
struct CodeGroup {
  const unsigned char* block;
  int group;
  int row;

  /// For each row, a word of the four codes from 4 × step on.
  DEVICE Pack<unsigned, N> codes(int step) const {
    constexpr int kSteps = Format::kGroup / 4;
    if constexpr (Format::kBits == 8) return part<unsigned>((group * kSteps + step) * kPlaneBytes);
    // A plane has the low nibbles of two steps, or the bits above those of four or eight.
    constexpr int kHigh = Format::kBits % 4;
    Pack<unsigned, N> words = part<unsigned>((group * kSteps / 2 + step / 2) * kPlaneBytes);
#pragma unroll
    for (int i = 0; i < N; ++i) words[i] = words[i] >> step % 2 * 4 & 15 * kEachByte;
    if constexpr (kHigh > 0) {
      const auto high =
          part<unsigned>(Format::kHighBitsAt + (group * kSteps * kHigh / 8 + step * kHigh / 8) * kPlaneBytes);
#pragma unroll
      for (int i = 0; i < N; ++i) words[i] |= (high[i] >> step * kHigh % 8 & ((1 << kHigh) - 1) * kEachByte) << 4;
    }
    return words;
  }

  DEVICE float scale(int i) const {
    const float ofBlock = convert<float>(part<typename Format::Scale>(Format::kScaleAt)[i]);
    if constexpr (Format::kGroups == 1) return ofBlock;
    return ofBlock * part<signed char>(Format::kGroupScalesAt + group * kPanelRows)[i];
  }

  DEVICE int zero(int i) const { return Format::kHasZeroPoints ? offset(i) : Format::kZero; }

  DEVICE float minimum(int i) const {
    if constexpr (!Format::kHasMinima) return 0;
    return convert<float>(part<typename Format::Scale>(Format::kMinimumScaleAt)[i]) * offset(i);
  }

  /// One of a word's codes, less the zero. It passes through the mantissa of 2²³, which is quicker than a conversion.
  DEVICE float level(int i, unsigned word, int byte) const {
    constexpr unsigned kWhole = 0x4b000000;
    return bitCast<float>(kWhole | (word >> 8 * byte & 255)) - bitCast<float>(kWhole | zero(i));
  }

private:
  template <typename T>
  DEVICE Pack<T, N> part(int at) const {
    return loadPack<N>(reinterpret_cast<const T*>(block + at) + row);
  }

  DEVICE int offset(int i) const { return part<unsigned char>(Format::kOffsetsAt + group * kPanelRows)[i]; }
};

/// A row of such a matrix, which reads like a Line.
template <typename Format, Index Length>
struct BlockLine {
  using Element = float;
  static constexpr Index kMultiple = Length;
  static constexpr Index kStep = 0;
  static constexpr bool kDense = false;

  const unsigned char* matrix;
  Index row;

  /// That of an element, in this row and the next N - 1.
  template <int N>
  DEVICE CodeGroup<Format, N> groupAt(Index at) const {
    constexpr int kBlockLength = Format::kGroup * Format::kGroups;
    return {matrix + (row / kPanelRows * (Length / kBlockLength) + at / kBlockLength) * Format::kBlockBytes,
            static_cast<int>(at / Format::kGroup % Format::kGroups), static_cast<int>(row % kPanelRows)};
  }

  template <typename To, int N>
  DEVICE Pack<To, N> read(Index at) const {
    static_assert(N <= 4);
    Pack<To, N> pack{};
    if (at >= Length) return pack;
    const CodeGroup<Format, 1> group = groupAt<1>(at);
    const unsigned word = group.codes(static_cast<int>(at % Format::kGroup / 4))[0] >> at % 4 * 8;
#pragma unroll
    for (int i = 0; i < N; ++i) pack[i] = group.scale(0) * group.level(0, word, i) - group.minimum(0);
    return pack;
  }
};

template <typename Format, Index Length>
DEVICE float dequantised(const unsigned char* matrix, Index element) {
  return BlockLine<Format, Length>{matrix, element / Length}.template read<float, 1>(element % Length)[0];
}

/// Activations as signed bytes, four in a word.
template <int Words>
struct RoundedBytes {
  Pack<unsigned, Words> words;
  float scale;
};

/// So many neighbouring lanes hold one group, and share its scale. A NaN or an infinity goes on in that scale.
template <int Lanes, int N>
DEVICE RoundedBytes<N / 4> roundToBytes(const Pack<float, N>& values) {
  constexpr float kLevels = 127;
  float largest = 1e-30f;  // For a group of zeros.
#pragma unroll
  for (int i = 0; i < N; ++i) largest = maximum(largest, fabsf(values[i]));
  largest = acrossLanes<Lanes>(largest, [](float a, float b) { return maximum(a, b); });
  const float inverse = kLevels / largest;
  RoundedBytes<N / 4> rounded{{}, largest * (1 / kLevels)};
#pragma unroll
  for (int i = 0; i < N; ++i) rounded.words[i / 4] |= (__float2int_rn(values[i] * inverse) & 255U) << i % 4 * 8;
  return rounded;
}
