// Kernels that measure the peak of wgmma, which on sm_90 lies well above that of mma.sync.
#pragma once

using Index = long long;

#include "wgmma_matmul.cuh"

/// Each turn multiplies a panel of 64 lines by one of 128, which begins with the same lines.
template <typename Sum>
DEVICE void spinWarpgroups(long long turns, Sum* sink) {
  constexpr int kColumns = 128;
  for (int word = threadIndex(); word < kColumns * kLineBytes / 4; word += static_cast<int>(blockDim.x)) {
    reinterpret_cast<unsigned*>(sharedMemory())[word] = (0x3c013b07U + word % 256 * 0x00030005) ^ (word % 2U) << 31;
  }
  fenceForAsync();
  __syncthreads();
  Fragments<Sum, 1, kColumns / 8> sums = {};
  pinAll(sums);
#pragma unroll 1
  for (int turn = 0; turn < static_cast<int>(turns); ++turn) {
    beginWgmmas();
#pragma unroll
    for (int byte = 0; byte < kLineBytes; byte += 32)
      wgmma(sums[0], descriptorOf(sharedMemory() + byte), descriptorOf(sharedMemory() + byte));
    commitWgmmas();
    waitForWgmmas<1>();
  }
  waitForWgmmas<0>();
  pinAll(sums);
  if (sums[0][0][0] == 1 && sink != nullptr) *sink = sums[0][0][0];
}

extern "C" __global__ void spinBfloatGroups(long long turns, float* sink) { spinWarpgroups(turns, sink); }
extern "C" __global__ void spinByteGroups(long long turns, int* sink) { spinWarpgroups(turns, sink); }
