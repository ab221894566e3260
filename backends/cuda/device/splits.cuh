// Several blocks that each take a split of the reduction axis, and meet in global memory.
#pragma once

#include "pack.cuh"
#include "softmax.cuh"
#include "warp.cuh"

/// It is empty if a run-time extent leaves too little for every split.
struct Share {
  Index first;
  Index end;

  DEVICE Index count() const { return end - first; }
};

/// This block's, of so many keys or turns.
template <int Splits>
DEVICE Share shareOfSplit(Index count) {
  const Index each = partsOf(count, Splits);
  const Index first = atMost(blockIndex() % Splits * each, count);
  return {first, atMost(first + each, count)};
}

/// For all threads of a block, once they have stored their partial results. The last block to come gets true, and may
/// read them all. The counter ends at 0 again.
template <int Splits>
DEVICE bool isLastSplit(unsigned* counter) {
  __threadfence();
  __syncthreads();
  if (!__syncthreads_or(threadIndex() == 0 && atomicInc(counter, Splits - 1) == Splits - 1)) return false;
  __threadfence();
  return true;
}

/// One query's results, from each split's softmax and its undivided sums. A split's total is 0 if it sees no key.
template <int Splits, int Width, typename SoftmaxAt, typename SumsAt>
DEVICE Pack<float, Width> joinAttention(SoftmaxAt softmaxAt, SumsAt sumsAt) {
  OnlineSoftmax all;
  for (int split = 0; split < Splits; ++split) all.largest = fmaxf(all.largest, *softmaxAt(split));
  Pack<float, Width> sums{};
#pragma unroll 4
  for (int split = 0; split < Splits; ++split) {
    const Pack<float, 2> softmax = loadPack<2>(softmaxAt(split));
    const Pack<float, Width> part = loadPack<Width>(sumsAt(split));
    const float factor = all.exponential(softmax[0]);
    all.total += factor * softmax[1];
#pragma unroll
    for (int i = 0; i < Width; ++i) sums[i] = fmaf(factor, part[i], sums[i]);
  }
#pragma unroll
  for (int i = 0; i < Width; ++i) sums[i] /= all.total;
  return sums;
}
