// Attention: each warp keeps some queries' results in registers while tiles of keys and values pass through shared
// memory, so the scores never reach memory. Several warps may each take a slice of a tile's keys, and several blocks a
// split of the tiles. A model that works on the probabilities needs their total first, and takes two passes. A gradient
// may have a second matmul of scores, and no softmax.
#pragma once

#include "mix.cuh"
#include "visible_keys.cuh"

template <typename Op>
class FlashAttention {
public:
  /// The last queries come first, since a causal mask leaves them the most work.
  DEVICE FlashAttention(const Op& op, float* partials)
      : op_(op),
        partials_(partials),
        corner_{tile() / (kDown * kAcross), (kDown - 1 - tile() / kAcross % kDown) * Op::kBlockRows,
                tile() % kAcross * Op::kBlockColumns},
        warpRow_(threadIndex() / kWarp / Op::kSlices * Op::kWarpRows),
        slice_(threadIndex() / kWarp % Op::kSlices) {}

  DEVICE void run(unsigned* counters) {
    if (corner_.isPadding(op_)) return;
    loadQueries();
    const Share all = shareOfSplit<Op::kSplits>(partsOf(op_.inner(), Op::kBlockKeys));
    Share turns = all;
    if constexpr (Op::kSkipsMasked) turns = visibleTiles(op_, corner_, all);

    float scales[2 * kM] = {};
    if constexpr (Op::kHasSoftmax) {
      while (true) {
        sweep<!Op::kReweighs>(turns, [&](Index firstKey, int stage) { absorb(firstKey, stage); });
        const bool blind = joinSlices(scales);
        // The softmax of a query that sees no key is over the masked ones.
        if (turns.count() == all.count() || !__syncthreads_or(blind)) break;
        turns = all;
        forget();
      }
    }
    if constexpr (Op::kReweighs) {
      sweep<true>(turns, [&](Index firstKey, int stage) { reweigh(scales, firstKey, stage); });
    } else {
#pragma unroll
      for (int r = 0; r < 2 * kM; ++r) scaleRow(r, scales[r]);
    }

    // A split without keys has not yet waited for its queries.
    waitForCopies<0>();
    __syncthreads();
    forEachPair(sums_, Gathered::putter(slice_, warpRow_, 0));
    __syncthreads();
    if constexpr (Op::kSplits > 1) {
      joinSplits(counters + tile());
    } else {
      finishTile(op_, corner_, [](int row, int column) { return Gathered::sumAt(row, column); });
    }
  }

private:
  using Math = typename Op::Math;
  using Gathered = GatheredSums<Op, float>;
  static constexpr int kPaddedDepth = kParts<Op::kDepth, 16> * 16;
  using QueryTile = Tile<typename Math::Left, Op::kBlockRows, kPaddedDepth>;
  using KeyTile = Tile<typename Math::Right, Op::kBlockKeys, kPaddedDepth>;
  using ValueTile = Tile<typename Op::Value, Op::kBlockKeys, Op::kBlockColumns>;
  static constexpr int kStagesAt = Op::kScores * QueryTile::kBytes;
  static constexpr int kStageBytes = Op::kScores * KeyTile::kBytes + ValueTile::kBytes;
  static constexpr Index kTurns = kParts<kParts<Op::kInner, Op::kBlockKeys>, Op::kSplits>;
  /// Where the slices' softmaxes meet: at the end of shared memory.
  static constexpr int kSoftmaxesAt = Op::kSharedBytes - Op::kSlices * Op::kBlockRows * sizeof(OnlineSoftmax);
  static_assert(kStagesAt + (kTurns < Op::kStages ? kTurns : Op::kStages) * kStageBytes <= kSoftmaxesAt);
  static constexpr Index kDown = kParts<Op::kRows, Op::kBlockRows>;
  static constexpr Index kAcross = kParts<Op::kColumns, Op::kBlockColumns>;
  static constexpr int kWarpKeys = Op::kBlockKeys / Op::kSlices;
  static constexpr int kM = Op::kWarpRows / 16;
  static constexpr int kN = Op::kBlockColumns / 8;
  static constexpr int kK = kWarpKeys / 8;
  using Scores = Fragments<float, kM, kK>;

  static DEVICE Index tile() { return blockIndex() / Op::kSplits; }
  static DEVICE QueryTile queries(int which) { return {sharedMemory() + which * QueryTile::kBytes}; }
  static DEVICE KeyTile keys(int stage, int which) {
    return {sharedMemory() + kStagesAt + stage * kStageBytes + which * KeyTile::kBytes};
  }
  static DEVICE ValueTile values(int stage) { return {keys(stage, Op::kScores).start}; }

  DEVICE Index rowAt(int row) const { return atMost(corner_.row + row, op_.rows(corner_.batch) - 1); }
  DEVICE bool hasQueries() const { return corner_.row + warpRow_ < op_.rows(corner_.batch); }

  DEVICE void loadQueries() const {
    queries(0).template fill<Op::kThreads>(0, [&](int row) { return op_.query(corner_.batch, rowAt(row)); });
    if constexpr (Op::kScores > 1)
      queries(1).template fill<Op::kThreads>(0, [&](int row) { return op_.otherQuery(corner_.batch, rowAt(row)); });
  }

  /// Calls `use(firstKey, stage)` for this warp's slice of each of these tiles of keys.
  template <bool WithValues, typename Use>
  DEVICE void sweep(Share turns, Use use) {
    pipeline<Op::kStages>(
        turns.count(),
        [&](Index turn, int stage, int) {
          const auto keyAt = [&](int place) {
            return atMost((turns.first + turn) * Op::kBlockKeys + place, op_.inner() - 1);
          };
          keys(stage, 0).template fill<Op::kThreads>(0,
                                                     [&](int place) { return op_.key(corner_.batch, keyAt(place)); });
          if constexpr (Op::kScores > 1) {
            keys(stage, 1).template fill<Op::kThreads>(
                0, [&](int place) { return op_.otherKey(corner_.batch, keyAt(place)); });
          }
          if constexpr (WithValues) {
            values(stage).template fill<Op::kThreads>(
                corner_.column, [&](int place) { return op_.value(corner_.batch, keyAt(place)); });
          }
        },
        [&](Index turn, int stage, int) {
          const Index firstKey = (turns.first + turn) * Op::kBlockKeys + slice_ * kWarpKeys;
          if (hasQueries() && firstKey < op_.inner()) use(firstKey, stage);
        });
  }

  /// Sets each element to `change(scores, r, row, key)`, where r counts this lane's rows, and those past the last key
  /// to `padding`.
  template <typename Change>
  DEVICE void score(Scores& elements, Index firstKey, int stage, float padding, Change change) const {
    Scores products[Op::kScores] = {};
#pragma unroll
    for (int which = 0; which < Op::kScores; ++which) {
      multiplyTiles<Math, kPaddedDepth>(products[which], queries(which), warpRow_, keys(stage, which),
                                        slice_ * kWarpKeys, 0);
    }
    constexpr bool kWhole = !Op::kLimited && Op::kInner % kWarpKeys == 0;
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const Index row = rowAt(warpRow_ + rowIn(r / 2, r % 2));
#pragma unroll
      for (int k = 0; k < 2 * kK; ++k) {
        const Index key = firstKey + columnIn(k / 2, k % 2);
        Pack<float, Op::kScores> scores;
#pragma unroll
        for (int which = 0; which < Op::kScores; ++which) scores[which] = elementOf(products[which], r, k);
        const float changed = change(scores, r, row, kWhole ? key : atMost(key, op_.inner() - 1));
        elementOf(elements, r, k) = kWhole || key < op_.inner() ? changed : padding;
      }
    }
  }

  /// Of this lane's rows and columns.
  template <int N>
  static DEVICE float& elementOf(Fragments<float, kM, N>& fragments, int r, int c) {
    return fragments[r / 2][c / 2][r % 2 * 2 + c % 2];
  }

  /// Adds a slice of keys to the softmax, and in a single pass also to the sums.
  DEVICE void absorb(Index firstKey, int stage) {
    Scores logits;
    score(logits, firstKey, stage, -infinity(),
          [&](auto scores, int, Index row, Index key) { return op_.logit(corner_.batch, row, key, scores); });
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const auto logit = [&](int k) -> float& { return elementOf(logits, r, k); };
      float largest = logit(0);
#pragma unroll
      for (int k = 1; k < 2 * kK; ++k) largest = fmaxf(largest, logit(k));
      const float factor = softmax_[r].admit(acrossLanes<4>(largest, [](float a, float b) { return fmaxf(a, b); }));
      if constexpr (!Op::kReweighs) scaleRow(r, factor);
#pragma unroll
      for (int k = 0; k < 2 * kK; ++k) softmax_[r].total += logit(k) = softmax_[r].exponential(logit(k));
    }
    if constexpr (!Op::kReweighs) mix(sums_, logits, values(stage), slice_ * kWarpKeys);
  }

  /// Adds the model's own weights × values.
  DEVICE void reweigh(const float (&scales)[2 * kM], Index firstKey, int stage) {
    Scores weights;
    score(weights, firstKey, stage, 0, [&](auto scores, int r, Index row, Index key) {
      return weightOf(op_, corner_.batch, row, key, scores, softmax_[r], scales[r]);
    });
    mix(sums_, weights, values(stage), slice_ * kWarpKeys);
  }

  DEVICE void forget() {
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      softmax_[r] = {};
#pragma unroll
      for (int c = 0; c < 2 * kN; ++c) elementOf(sums_, r, c) = 0;
    }
  }

  DEVICE void scaleRow(int r, float factor) {
#pragma unroll
    for (int c = 0; c < 2 * kN; ++c) elementOf(sums_, r, c) *= factor;
  }

  /// Sets the factors that turn this warp's exponentials into probabilities, and says whether one of this lane's
  /// queries has seen only masked keys. Its barrier also frees the stages.
  DEVICE bool joinSlices(float (&scales)[2 * kM]) {
    const auto rowOf = [&](int r) { return warpRow_ + rowIn(r / 2, r % 2); };
    const auto placeOf = [&](int slice, int r) {
      return reinterpret_cast<float*>(sharedMemory() + kSoftmaxesAt) + 2 * (slice * Op::kBlockRows + rowOf(r));
    };
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const Pack<float, 2> own{{softmax_[r].largest, sumAcrossLanes<4>(softmax_[r].total)}};
      if (laneIndex() % 4 == 0) storePack(placeOf(slice_, r), own);
    }
    __syncthreads();
    bool blind = false;
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      OnlineSoftmax whole;
#pragma unroll
      for (int slice = 0; slice < Op::kSlices; ++slice) whole.largest = fmaxf(whole.largest, *placeOf(slice, r));
#pragma unroll
      for (int slice = 0; slice < Op::kSlices; ++slice) {
        const Pack<float, 2> part = loadPack<2>(placeOf(slice, r));
        whole.total += whole.exponential(part[0]) * part[1];
      }
      blind |= whole.largest <= kMaskedLogit;
      // A second pass makes its exponentials anew.
      if constexpr (Op::kReweighs) softmax_[r].largest = whole.largest;
      scales[r] = whole.exponential(softmax_[r].largest) / (Op::kSplits > 1 ? 1 : whole.total);
      if (Op::kSplits > 1 && slice_ == 0 && laneIndex() % 4 == 0) {
        storePack(partialAt(blockIndex() % Op::kSplits, rowOf(r), Op::kBlockColumns),
                  Pack<float, 2>{{whole.largest, whole.total}});
      }
    }
    return blind && hasQueries();
  }

  /// A split's row has its undivided sums, and then its softmax.
  DEVICE float* partialAt(Index split, int row, int column) const {
    return partials_ + ((tile() * Op::kSplits + split) * Op::kBlockRows + row) * (Op::kBlockColumns + 4) + column;
  }

  DEVICE void joinSplits(unsigned* counter) const {
    forEachPackOfTile<1>(
        op_, corner_, 0, [](int row, int column) { return Gathered::sumAt(row, column); },
        [&](int row, int column, const auto& sums) {
          storePack(partialAt(blockIndex() % Op::kSplits, row, column), sums);
        });
    if (!isLastSplit<Op::kSplits>(counter)) return;
    finishTile(op_, corner_, [&](int row, int column) {
      return joinAttention<Op::kSplits, Op::kWidth>([&](int split) { return partialAt(split, row, Op::kBlockColumns); },
                                                    [&](int split) { return partialAt(split, row, column); });
    });
  }

  const Op& op_;
  float* partials_;
  Corner corner_;
  int warpRow_;
  int slice_;
  OnlineSoftmax softmax_[2 * kM];  ///< Each total covers only this lane's keys.
  Fragments<float, kM, kN> sums_ = {};
};

template <typename Op>
DEVICE void flashAttention(const Op& op, unsigned* counters, void* partials) {
  FlashAttention<Op>(op, static_cast<float*>(partials)).run(counters);
}
