// A Map: each thread computes kUnroll packs of kWidth neighbouring elements, and then stores them.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

template <typename Op>
DEVICE void map(const Op& op) {
  constexpr Index kAcross = Op::kColumns / Op::kWidth;
  constexpr Index kPacks = Op::kRows * kAcross;
  const Index first = blockIndex() * (Op::kUnroll * Op::kThreads) + threadIndex();
  Pack<typename Op::Result, Op::kWidth> results[Op::kUnroll];
#pragma unroll
  for (int u = 0; u < Op::kUnroll; ++u) {
    const Index place = atMost(first + u * Op::kThreads, kPacks - 1);
    results[u] = op.result(place / kAcross, place % kAcross * Op::kWidth);
  }
#pragma unroll
  for (int u = 0; u < Op::kUnroll; ++u) {
    const Index place = first + u * Op::kThreads;
    if (place < kPacks) op.store(place / kAcross, place % kAcross * Op::kWidth, results[u]);
  }
}
