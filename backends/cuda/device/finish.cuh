// From a block's sums to its results. They pass through shared memory, where the slices of the summed axis are added
// up, and from where the epilogue takes whole packs of a row.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

/// Where a block's tile begins in the result.
struct Corner {
  Index batch;
  Index row;
  Index column;

  /// Whether run-time extents leave the tile nothing to compute.
  template <typename Op>
  DEVICE bool isPadding(const Op& op) const {
    return Op::kLimited && (batch >= op.batches() || row >= op.rows(batch) || column >= op.columns());
  }
};

template <typename T, int N>
DEVICE void addTo(Pack<T, N>& sums, const Pack<T, N>& more) {
#pragma unroll
  for (int i = 0; i < N; ++i) sums[i] = add(sums[i], more[i]);
}

/// The tile of each slice, at the start of shared memory.
template <typename Op, typename Sum>
struct GatheredSums {
  /// Padded, so that the four rows which half a warp writes at once lie in different banks.
  static constexpr int kPitch = Op::kBlockColumns + 8;
  static_assert(Op::kSlices * Op::kBlockRows * kPitch * sizeof(Sum) <= Op::kSharedBytes);

  static DEVICE Sum* at(int slice, int row, int column) {
    return reinterpret_cast<Sum*>(sharedMemory()) + (slice * Op::kBlockRows + row) * kPitch + column;
  }

  /// Takes the packs of a warp's sums, by their places in the warp's tile.
  static DEVICE auto putter(int slice, int warpRow, int warpColumn) {
    return
        [=](int row, int column, const auto& pack) { storePack(at(slice, warpRow + row, warpColumn + column), pack); };
  }

  /// Over the slices of this block, or of a cluster of so many, in a fixed order so that the result repeats.
  template <int Blocks = 1>
  static DEVICE Pack<Sum, Op::kWidth> sumAt(int row, int column) {
    Pack<Sum, Op::kWidth> sums;
#pragma unroll
    for (int part = 0; part < Blocks * Op::kSlices; ++part) {
      const Sum* place = at(part % Op::kSlices, row, column);
      if constexpr (Blocks > 1) place = inBlock(part / Op::kSlices, place);
      const Pack<Sum, Op::kWidth> own = loadPack<Op::kWidth>(place);
      if (part == 0) {
        sums = own;
      } else {
        addTo(sums, own);
      }
    }
    return sums;
  }
};

/// Calls `use(row, column, make(row, column))` for this thread's share of the packs of a tile that lie in the result.
/// Several are made before any is used, so that their loads overlap.
template <int Blocks, typename Op, typename Make, typename Use>
DEVICE void forEachPackOfTile(const Op& op, const Corner& corner, int rank, Make make, Use use) {
  constexpr int kAcross = Op::kBlockColumns / Op::kWidth;
  constexpr int kStride = Blocks * Op::kThreads;
  constexpr int kTurns = kParts<Op::kBlockRows * kAcross, kStride>;
  constexpr int kTogether = kParts < kTurns, kParts<kTurns, Op::kWidth<8 ? 4 : 2>>;
  const int packs = static_cast<int>(atMost(op.rows(corner.batch) - corner.row, Op::kBlockRows)) * kAcross;
  const int lastColumn = static_cast<int>(atMost(op.columns() - corner.column, Op::kBlockColumns) - 1) & -Op::kWidth;
#pragma unroll 1
  for (int first = rank * Op::kThreads + threadIndex(); first < packs; first += kTogether * kStride) {
    decltype(make(0, 0)) made[kTogether];
#pragma unroll
    for (int i = 0; i < kTogether; ++i) {
      const int place = first + i * kStride < packs ? first + i * kStride : first;
      made[i] = make(place / kAcross, static_cast<int>(atMost(place % kAcross * Op::kWidth, lastColumn)));
    }
#pragma unroll
    for (int i = 0; i < kTogether; ++i) {
      const int place = first + i * kStride;
      const int column = place % kAcross * Op::kWidth;
      if (place < packs && column <= lastColumn) use(place / kAcross, column, made[i]);
    }
  }
}

/// Computes and stores what follows from `sumAt(row, column)`. So many blocks share the work, and this one has `rank`.
template <int Blocks = 1, typename Op, typename SumAt>
DEVICE void finishTile(const Op& op, const Corner& corner, SumAt sumAt, int rank = 0) {
  forEachPackOfTile<Blocks>(
      op, corner, rank,
      [&](int row, int column) {
        return op.result(corner.batch, corner.row + row, corner.column + column, sumAt(row, column));
      },
      [&](int row, int column, const auto& results) {
        op.store(corner.batch, corner.row + row, corner.column + column, results);
      });
}
