// A GEMV whose weights are in blocks. A lane takes one group of four columns at a time, so four lanes read a panel's
// planes whole. The warps of a panel each take a slice of its groups, and add their sums up in shared memory.
#pragma once

#include "blocks.cuh"

/// Adds a group of a row, which begins at `at`, times that group of four columns.
template <typename Format, typename Row>
DEVICE void addInFloats(Pack<float, 4>& sums, Row row, Index at, CodeGroup<Format, 4> group) {
  float dots[4] = {};
  float total = 0;
#pragma unroll 8
  for (int step = 0; step < Format::kGroup / 4; ++step) {
    const Pack<float, 4> values = row.template read<float, 4>(at + 4 * step);
    const Pack<unsigned, 4> codes = group.codes(step);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      total += values[i];
#pragma unroll
      for (int c = 0; c < 4; ++c) dots[c] = fmaf(values[i], group.level(c, codes[c], i), dots[c]);
    }
  }
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    sums[c] = fmaf(group.scale(c), dots[c], sums[c]);
    if constexpr (Format::kHasMinima) sums[c] -= group.minimum(c) * total;
  }
}

/// Likewise with dp4a. The four lanes of a group each round a quarter of its activations, and hand them round.
template <typename Format, typename Row>
DEVICE void addInBytes(Pack<float, 4>& sums, Row row, Index at, CodeGroup<Format, 4> group) {
  constexpr int kQuarter = Format::kGroup / 4;
  const auto own = roundToBytes<4>(row.template read<float, kQuarter>(at + laneIndex() % 4 * kQuarter));
  int dots[4] = {};
  int total = 0;
#pragma unroll
  for (int step = 0; step < kQuarter; ++step) {
    constexpr int kWords = kQuarter / 4;
    const unsigned bytes = __shfl_sync(kWholeWarp, own.words[step % kWords], laneIndex() / 4 * 4 + step / kWords);
    const Pack<unsigned, 4> codes = group.codes(step);
    total = dotBytes(kEachByte, bytes, total);
#pragma unroll
    for (int c = 0; c < 4; ++c) dots[c] = dotBytes(codes[c], bytes, dots[c]);
  }
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    float dot = group.scale(c) * static_cast<float>(dots[c] - group.zero(c) * total);
    if constexpr (Format::kHasMinima) dot -= group.minimum(c) * static_cast<float>(total);
    sums[c] = fmaf(own.scale, dot, sums[c]);
  }
}

template <typename Op>
DEVICE void blockGemv(const Op& op) {
  constexpr int kGroup = Op::Format::kGroup;
  constexpr int kBlockColumns = Op::kThreads / kWarp / Op::kSlices * kPanelRows;
  constexpr Index kAcross = kParts<Op::kColumns, kBlockColumns>;
  constexpr int kTurnDepth = Op::kSlices * kWarp / 4 * kGroup;
  static_assert(Op::kSlices * Op::kBlockRows * kBlockColumns * sizeof(float) == Op::kSharedBytes);
  const auto gathered = [](int slice, int row, int column) {
    return reinterpret_cast<float*>(sharedMemory()) + (slice * Op::kBlockRows + row) * kBlockColumns + column;
  };

  const Index batch = blockIndex() / kAcross;
  const Index firstColumn = blockIndex() % kAcross * kBlockColumns;
  const int slice = threadIndex() / kWarp % Op::kSlices;
  const int ownColumn = threadIndex() / kWarp / Op::kSlices * kPanelRows + laneIndex() % 4 * 4;
  const auto weights = op.right(batch, atMost(firstColumn + ownColumn, (Op::kColumns - 1) & -4));
  const Index rows = op.rows(batch);
#pragma unroll 1
  for (Index firstRow = 0; firstRow < rows; firstRow += Op::kBlockRows) {
    Pack<float, 4> sums[Op::kBlockRows] = {};
#pragma unroll Op::kUnroll
    for (Index turn = 0; turn < kParts<Op::kInner, kTurnDepth>; ++turn) {
      // Past the end the last group repeats, and meets zeros.
      const Index at = turn * kTurnDepth + (slice * kWarp + laneIndex()) / 4 * kGroup;
      const auto group = weights.template groupAt<4>(atMost(at, Op::kInner - kGroup));
#pragma unroll
      for (int row = 0; row < Op::kBlockRows; ++row) {
        const auto activations = op.left(batch, atMost(firstRow + row, rows - 1));
        if constexpr (Op::kRounds) {
          addInBytes(sums[row], activations, at, group);
        } else {
          addInFloats(sums[row], activations, at, group);
        }
      }
    }

    if (firstRow > 0) __syncthreads();
#pragma unroll
    for (int row = 0; row < Op::kBlockRows; ++row) {
#pragma unroll
      for (int distance = 4; distance < kWarp; distance *= 2) {
#pragma unroll
        for (int c = 0; c < 4; ++c) sums[row][c] += __shfl_xor_sync(kWholeWarp, sums[row][c], distance);
      }
      if (laneIndex() < 4) storePack(gathered(slice, row, ownColumn), sums[row]);
    }
    __syncthreads();
    for (int place = threadIndex(); place < Op::kBlockRows * kBlockColumns; place += Op::kThreads) {
      Pack<float, 1> sum{};
#pragma unroll
      for (int other = 0; other < Op::kSlices; ++other) sum[0] += *gathered(other, 0, place);
      const Index row = firstRow + place / kBlockColumns;
      const Index column = firstColumn + place % kBlockColumns;
      if (row < rows && column < Op::kColumns) op.store(batch, row, column, op.result(batch, row, column, sum));
    }
  }
}
