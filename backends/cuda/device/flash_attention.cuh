// Attention: each warp keeps some queries' results in registers while tiles of keys and values pass through shared
// memory, so the scores never reach memory. A model that works on the probabilities, or rounds them, needs their total
// first, and takes two passes over the keys.
#pragma once

#include "multiply.cuh"
#include "softmax.cuh"
#include "tile.cuh"

/// Adds weights × values. The weights are exact in bfloat16, and two fragments of them are a left operand as they lie.
template <int M, int N, int K, int Keys, int Columns>
DEVICE void mix(Fragments<float, M, N>& sums, const Fragments<float, M, K>& weights,
                Tile<Bfloat, Keys, Columns> values) {
#pragma unroll
  for (int k = 0; k < K; k += 2) {
    unsigned rows[M][4];
#pragma unroll
    for (int i = 0; i < 4 * M; ++i) {
      const auto upperHalf = [&](int side) {
        return bitCast<unsigned>(weights[i / 4][k + i % 4 / 2][i % 2 * 2 + side]) >> 16;
      };
      rows[i / 4][i % 4] = wordOf(upperHalf(0), upperHalf(1));
    }
#pragma unroll
    for (int n = 0; n < N; n += 2) {
      unsigned words[4];
      loadMatricesTransposed(words, values.at(8 * k + laneIndex() % 16, 8 * n + laneIndex() / 16 * 8));
#pragma unroll
      for (int m = 0; m < M; ++m) {
        mmaBfloat(sums[m][n], rows[m], words[0], words[1]);
        mmaBfloat(sums[m][n + 1], rows[m], words[2], words[3]);
      }
    }
  }
}

/// Likewise in FP32. A row's weights lie in four neighbouring lanes, which hand them round.
template <int M, int N, int K, int Keys, int Columns>
DEVICE void mix(Fragments<float, M, N>& sums, const Fragments<float, M, K>& weights,
                Tile<float, Keys, Columns> values) {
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
        const Pack<float, 2> pair = loadPack<2>(values.at(k / 2 * 8 + 2 * holder + k % 2, columnIn(n, 0)));
#pragma unroll
        for (int i = 0; i < 4 * M; ++i) sums[i / 4][n][i % 4] = fmaf(rows[i / 2], pair[i % 2], sums[i / 4][n][i % 4]);
      }
    }
  }
}

template <typename Op>
class FlashAttention {
public:
  DEVICE explicit FlashAttention(const Op& op)
      : op_(op),
        batch_(blockIndex() / (kDown * kAcross)),
        firstRow_(blockIndex() / kAcross % kDown * Op::kBlockRows),
        firstColumn_(blockIndex() % kAcross * Op::kBlockColumns),
        warpRow_(threadIndex() / kWarp * Op::kWarpRows) {}

  DEVICE void run() {
    QueryTile{sharedMemory()}.template fill<Op::kThreads>(
        0, [&](int row) { return op_.query(batch_, atMost(firstRow_ + row, Op::kRows - 1)); });
    sweep<!Op::kTwoPasses>([&](Scores& logits, Index) { exponentiate(logits); });
    float scales[2 * kM];
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) scales[r] = 1 / sumAcrossLanes<4>(softmax_[r].total);

    if constexpr (Op::kTwoPasses) {
      // Other warps may still read the stages that are about to be filled again.
      __syncthreads();
      sweep<true>([&](Scores& logits, Index firstKey) {
        rewrite(logits, firstKey, 0, [&](float logit, int r, Index row, Index key) {
          return op_.weight(batch_, row, key, softmax_[r].exponential(logit) * scales[r]);
        });
      });
    } else {
#pragma unroll
      for (int r = 0; r < 2 * kM; ++r) scaleRow(r, scales[r]);
    }
    finish(op_, batch_, firstRow_ + warpRow_, firstColumn_, sums_);
  }

private:
  using Math = typename Op::Math;
  static constexpr int kPaddedDepth = kParts<Op::kDepth, 16> * 16;
  using QueryTile = Tile<typename Math::Left, Op::kBlockRows, kPaddedDepth>;
  using KeyTile = Tile<typename Math::Right, Op::kBlockKeys, kPaddedDepth>;
  using ValueTile = Tile<typename Op::Value, Op::kBlockKeys, Op::kBlockColumns>;
  static constexpr int kStageBytes = KeyTile::kBytes + ValueTile::kBytes;
  static_assert(QueryTile::kBytes + Op::kStages * kStageBytes == Op::kSharedBytes);
  static constexpr Index kDown = kParts<Op::kRows, Op::kBlockRows>;
  static constexpr Index kAcross = kParts<Op::kColumns, Op::kBlockColumns>;
  static constexpr int kM = Op::kWarpRows / 16;
  static constexpr int kN = Op::kBlockColumns / 8;
  static constexpr int kK = Op::kBlockKeys / 8;
  using Scores = Fragments<float, kM, kK>;

  /// Gives `weigh` each tile of logits. If `Mixes`, it leaves weights in their place, which multiply the values.
  template <bool Mixes, typename Weigh>
  DEVICE void sweep(Weigh weigh) {
    const auto keys = [](int stage) { return KeyTile{sharedMemory() + QueryTile::kBytes + stage * kStageBytes}; };
    const auto values = [&](int stage) { return ValueTile{keys(stage).start + KeyTile::kBytes}; };
    pipeline<Op::kStages>(
        kParts<Op::kInner, Op::kBlockKeys>,
        [&](Index turn, int stage) {
          const auto keyOf = [&](int place) { return atMost(turn * Op::kBlockKeys + place, Op::kInner - 1); };
          keys(stage).template fill<Op::kThreads>(0, [&](int place) { return op_.key(batch_, keyOf(place)); });
          if constexpr (Mixes) {
            values(stage).template fill<Op::kThreads>(firstColumn_,
                                                      [&](int place) { return op_.value(batch_, keyOf(place)); });
          }
        },
        [&](Index turn, int stage) {
          if (firstRow_ + warpRow_ >= Op::kRows) return;
          Scores scores = {};
          multiplyTiles<Math, kPaddedDepth>(scores, QueryTile{sharedMemory()}, warpRow_, keys(stage), 0);
          rewrite(scores, turn * Op::kBlockKeys, -infinity(),
                  [&](float score, int, Index row, Index key) { return op_.logit(batch_, row, key, score); });
          weigh(scores, turn * Op::kBlockKeys);
          if constexpr (Mixes) mix(sums_, scores, values(stage));
        });
  }

  /// Replaces each element with `change(element, r, row, key)`, where r counts this lane's rows, and those past the
  /// last key with `padding`.
  template <typename Change>
  DEVICE void rewrite(Scores& scores, Index firstKey, float padding, Change change) const {
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const Index row = atMost(firstRow_ + warpRow_ + rowIn(r / 2, r % 2), Op::kRows - 1);
#pragma unroll
      for (int k = 0; k < 2 * kK; ++k) {
        const Index key = firstKey + columnIn(k / 2, k % 2);
        float& element = scores[r / 2][k / 2][r % 2 * 2 + k % 2];
        const float changed = change(element, r, row, atMost(key, Op::kInner - 1));
        element = Op::kInner % Op::kBlockKeys == 0 || key < Op::kInner ? changed : padding;
      }
    }
  }

  DEVICE void exponentiate(Scores& logits) {
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const auto logit = [&](int k) -> float& { return logits[r / 2][k / 2][r % 2 * 2 + k % 2]; };
      float largest = logit(0);
#pragma unroll
      for (int k = 1; k < 2 * kK; ++k) largest = fmaxf(largest, logit(k));
      const float factor = softmax_[r].admit(acrossLanes<4>(largest, [](float a, float b) { return fmaxf(a, b); }));
      if constexpr (!Op::kTwoPasses) scaleRow(r, factor);
#pragma unroll
      for (int k = 0; k < 2 * kK; ++k) softmax_[r].total += logit(k) = softmax_[r].exponential(logit(k));
    }
  }

  DEVICE void scaleRow(int r, float factor) {
#pragma unroll
    for (int c = 0; c < 2 * kN; ++c) sums_[r / 2][c / 2][r % 2 * 2 + c % 2] *= factor;
  }

  const Op& op_;
  Index batch_;
  Index firstRow_;
  Index firstColumn_;
  int warpRow_;
  OnlineSoftmax softmax_[2 * kM];  ///< Each total covers only this lane's keys.
  Fragments<float, kM, kN> sums_ = {};
};

template <typename Op>
DEVICE void flashAttention(const Op& op) {
  FlashAttention<Op>(op).run();
}
