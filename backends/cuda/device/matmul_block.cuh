// A block of a tiled matmul, which has a tile of the result and a split of the reduction axis.
#pragma once

#include "finish.cuh"
#include "splits.cuh"

/// Tiles go down a band of kBand rows of tiles before they move right, so that those in flight share their operands.
template <typename Op>
DEVICE Corner cornerOf(Index tile) {
  constexpr Index kDown = kParts<Op::kRows, Op::kBlockRows>;
  constexpr Index kAcross = kParts<Op::kColumns, Op::kBlockColumns>;
  const Index band = tile % (kDown * kAcross) / (Op::kBand * kAcross);
  const Index inBand = tile % (kDown * kAcross) % (Op::kBand * kAcross);
  const Index height = atMost(kDown - band * Op::kBand, Op::kBand);
  return {tile / (kDown * kAcross), (band * Op::kBand + inBand % height) * Op::kBlockRows,
          inBand / height * Op::kBlockColumns};
}

template <typename Op>
class MatMulBlock {
public:
  using Sum = typename Op::Math::Sum;
  using Gathered = GatheredSums<Op, Sum>;

  Corner corner;
  Share turns;  ///< Of kBlockDepth each.

  DEVICE explicit MatMulBlock(const Op& op)
      : corner(cornerOf<Op>(tile())), turns(shareOfSplit<Op::kSplits>(partsOf(op.inner(), Op::kBlockDepth))) {}

  /// Once this thread has put its sums among the gathered ones, joins the splits and stores the results.
  DEVICE void finish(const Op& op, unsigned* counters, void* partials) const {
    if constexpr (Op::kCluster > 1) {
      syncCluster();
      finishTile<Op::kCluster>(
          op, corner, [](int row, int column) { return Gathered::template sumAt<Op::kCluster>(row, column); }, split());
      // A block's shared memory ends with it.
      meetCluster();
    } else {
      __syncthreads();
      if constexpr (Op::kSplits > 1) {
        joinInMemory(op, counters + tile(), static_cast<Sum*>(partials));
      } else {
        finishTile(op, corner, [](int row, int column) { return Gathered::sumAt(row, column); });
      }
    }
  }

private:
  static DEVICE Index tile() { return blockIndex() / Op::kSplits; }
  static DEVICE int split() { return static_cast<int>(blockIndex() % Op::kSplits); }

  /// Each block leaves its sums in `partials`, and the last to do so finishes the tile.
  DEVICE void joinInMemory(const Op& op, unsigned* counter, Sum* partials) const {
    const auto placeOf = [&](int split, int row, int column) {
      return partials + ((tile() * Op::kSplits + split) * Op::kBlockRows + row) * Op::kBlockColumns + column;
    };
    forEachPackOfTile<1>(
        op, corner, 0, [](int row, int column) { return Gathered::sumAt(row, column); },
        [&](int row, int column, const auto& sums) { storePack(placeOf(split(), row, column), sums); });
    if (!isLastSplit<Op::kSplits>(counter)) return;
    finishTile(op, corner, [&](int row, int column) {
      Pack<Sum, Op::kWidth> sums = loadPack<Op::kWidth>(placeOf(0, row, column));
#pragma unroll
      for (int other = 1; other < Op::kSplits; ++other) addTo(sums, loadPack<Op::kWidth>(placeOf(other, row, column)));
      return sums;
    });
  }
};
