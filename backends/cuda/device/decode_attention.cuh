// Attention for one query in each block, as in decoding one token. Keys and values go straight to registers: teams of
// lanes take turns at the keys, each with a softmax of its own, and are joined at the end. Several blocks may each take
// a split of the keys, and are then joined likewise.
#pragma once

#include "splits.cuh"

/// Calls `use(keys, scores, isKey)` for each turn of a team. Past the end, the last key repeats.
template <typename Op, typename Use>
DEVICE void forEachScore(const Op& op, Index batch, Index row, Use use) {
  constexpr int kTeams = Op::kThreads / Op::kLanes;
  constexpr int kTurns = kParts<Op::kDepth, 4 * Op::kLanes>;
  const Share share = shareOfSplit<Op::kSplits>(op.inner());
#pragma unroll 1
  for (Index first = share.first; first < share.end; first += kTeams * Op::kUnroll) {
    const auto placeOf = [&](int u) { return first + u * kTeams + threadIndex() / Op::kLanes; };
    Index keys[Op::kUnroll];
    Pack<float, Op::kScores> scores[Op::kUnroll] = {};
#pragma unroll
    for (int u = 0; u < Op::kUnroll; ++u) keys[u] = atMost(placeOf(u), share.end - 1);
    const auto score = [&](int which, auto queryLine, auto keyLineOf) {
#pragma unroll 2
      for (int turn = 0; turn < kTurns; ++turn) {
        const Index at = 4 * (turn * Op::kLanes + threadIndex() % Op::kLanes);
        const auto query = queryLine.template read<float, 4>(at);
#pragma unroll
        for (int u = 0; u < Op::kUnroll; ++u) {
          const auto key = keyLineOf(keys[u]).template read<float, 4>(at);
#pragma unroll
          for (int i = 0; i < 4; ++i) scores[u][which] = fmaf(query[i], key[i], scores[u][which]);
        }
      }
#pragma unroll
      for (int u = 0; u < Op::kUnroll; ++u) scores[u][which] = sumAcrossLanes<Op::kLanes>(scores[u][which]);
    };
    score(0, op.query(batch, row), [&](Index key) { return op.key(batch, key); });
    if constexpr (Op::kScores > 1)
      score(1, op.otherQuery(batch, row), [&](Index key) { return op.otherKey(batch, key); });
    use(keys, scores, [&](int u) { return placeOf(u) < share.end; });
  }
}

/// Each block of a query leaves its softmax in `partials`, with the undivided sums of its first team. The last to do so
/// gets true, and that team then has the query's results.
template <typename Op>
DEVICE bool joinSplits(Pack<float, Op::kWidth>& sums, OnlineSoftmax own, unsigned* counters, float* partials) {
  constexpr int kColumns = Op::kLanes * Op::kWidth;
  const Index query = blockIndex() / Op::kSplits;
  const auto placeOf = [&](Index split) { return partials + (query * Op::kSplits + split) * (kColumns + 4); };
  const auto softmaxAt = [&](Index split) { return placeOf(split) + kColumns; };
  const auto sumsAt = [&](Index split) { return placeOf(split) + threadIndex() * Op::kWidth; };
  if (threadIndex() < Op::kLanes) storePack(sumsAt(blockIndex() % Op::kSplits), sums);
  if (threadIndex() == 0) storePack(softmaxAt(blockIndex() % Op::kSplits), Pack<float, 2>{{own.largest, own.total}});
  if (!isLastSplit<Op::kSplits>(counters + query)) return false;
  if (threadIndex() < Op::kLanes) sums = joinAttention<Op::kSplits, Op::kWidth>(softmaxAt, sumsAt);
  return true;
}

template <typename Op>
DEVICE void decodeAttention(const Op& op, unsigned* counters, void* partials) {
  using Sums = Pack<float, Op::kWidth>;
  constexpr int kTeams = Op::kThreads / Op::kLanes;
  constexpr Index kAcross = kParts<Op::kColumns, Op::kLanes * Op::kWidth>;
  static_assert(Op::kThreads * sizeof(Sums) + kTeams * sizeof(OnlineSoftmax) == Op::kSharedBytes);
  Sums* const sumsOfThreads = reinterpret_cast<Sums*>(sharedMemory());
  OnlineSoftmax* const softmaxOfTeams = reinterpret_cast<OnlineSoftmax*>(sumsOfThreads + Op::kThreads);

  const Index tile = blockIndex() / Op::kSplits;
  const Index batch = tile / kAcross / Op::kRows;
  const Index row = tile / kAcross % Op::kRows;
  if (Op::kLimited && (batch >= op.batches() || row >= op.rows(batch))) return;
  const int lane = threadIndex() % Op::kLanes;
  const Index column = (tile % kAcross * Op::kLanes + lane) * Op::kWidth;

  Sums sums{};
  const auto scale = [&](float factor) {
#pragma unroll
    for (int i = 0; i < Op::kWidth; ++i) sums[i] *= factor;
  };
  const auto mix = [&](Index key, float weight) {
    const Sums value = op.value(batch, key).template read<float, Op::kWidth>(column);
#pragma unroll
    for (int i = 0; i < Op::kWidth; ++i) sums[i] = fmaf(weight, value[i], sums[i]);
  };

  OnlineSoftmax all;
  if constexpr (Op::kHasSoftmax) {
    OnlineSoftmax own;
    forEachScore(op, batch, row, [&](const auto& keys, const auto& scores, auto isKey) {
      float logits[Op::kUnroll];
      float largest = -infinity();
#pragma unroll
      for (int u = 0; u < Op::kUnroll; ++u) {
        const float logit = op.logit(batch, row, keys[u], scores[u]);
        largest = fmaxf(largest, logits[u] = isKey(u) ? logit : -infinity());
      }
      const float factor = own.admit(largest);
      if constexpr (!Op::kReweighs) scale(factor);
#pragma unroll
      for (int u = 0; u < Op::kUnroll; ++u) {
        const float weight = own.exponential(logits[u]);
        own.total += weight;
        if constexpr (!Op::kReweighs) mix(keys[u], weight);
      }
    });
    if (lane == 0) softmaxOfTeams[threadIndex() / Op::kLanes] = own;
    __syncthreads();
    for (int team = 0; team < kTeams; ++team) all.largest = fmaxf(all.largest, softmaxOfTeams[team].largest);
    for (int team = 0; team < kTeams; ++team) {
      all.total += softmaxOfTeams[team].total * all.exponential(softmaxOfTeams[team].largest);
    }
    if constexpr (!Op::kReweighs) scale(all.exponential(own.largest) / (Op::kSplits > 1 ? 1 : all.total));
  }
  if constexpr (Op::kReweighs) {
    forEachScore(op, batch, row, [&](const auto& keys, const auto& scores, auto isKey) {
#pragma unroll
      for (int u = 0; u < Op::kUnroll; ++u) {
        const float weight = weightOf(op, batch, row, keys[u], scores[u], all, 1 / all.total);
        mix(keys[u], isKey(u) ? weight : 0);
      }
    });
  }
  sumsOfThreads[threadIndex()] = sums;
  __syncthreads();
  const bool finishes = threadIndex() < Op::kLanes && column < Op::kColumns;
  for (int team = 1; finishes && team < kTeams; ++team) {
    const Sums other = sumsOfThreads[team * Op::kLanes + lane];
#pragma unroll
    for (int i = 0; i < Op::kWidth; ++i) sums[i] += other[i];
  }
  if constexpr (Op::kSplits > 1) {
    if (!joinSplits<Op>(sums, all, counters, static_cast<float*>(partials))) return;
  }
  if (finishes) op.store(batch, row, column, op.result(batch, row, column, sums));
}
