// A Map: each thread computes kUnroll packs of kWidth neighbouring elements, and then stores them.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

template <typename Op>
DEVICE void map(const Op& op) {
  const Index across = partsOf(op.columns(), Op::kWidth);
  const Index packs = op.rows() * across;
  const Index first = blockIndex() * (Op::kUnroll * Op::kThreads) + threadIndex();
  if (Op::kLimited && first >= packs) return;
  Pack<typename Op::Result, Op::kWidth> results[Op::kUnroll];
#pragma unroll
  for (int u = 0; u < Op::kUnroll; ++u) {
    const Index place = atMost(first + u * Op::kThreads, packs - 1);
    if (!op.isPadding(place / across)) results[u] = op.result(place / across, place % across * Op::kWidth);
  }
#pragma unroll
  for (int u = 0; u < Op::kUnroll; ++u) {
    const Index place = first + u * Op::kThreads;
    if (place < packs && !op.isPadding(place / across))
      op.store(place / across, place % across * Op::kWidth, results[u]);
  }
}
