// Takes the place of the product's ptx.cuh, and adds what NVRTC has built in. All other device code stays as it is.
#pragma once

#include "hooks.h"

#define DEVICE inline
#define __global__
#define __grid_constant__
#define __launch_bounds__(...)
#define threadIdx (emulator::place().thread)
#define blockIdx (emulator::place().block)
#define blockDim (emulator::place().threads)
#define gridDim (emulator::place().blocks)
#define memcpy __builtin_memcpy

extern "C" {
float sqrtf(float), expf(float), exp2f(float), logf(float), erff(float), tanhf(float), sinf(float), cosf(float);
float fabsf(float), floorf(float), rintf(float);
float fmodf(float, float), powf(float, float), fmaxf(float, float), fmaf(float, float, float);
}

using emulator::awaitEarlierKernel, emulator::prefetch, emulator::sharedAddress, emulator::mmaCodes;
using emulator::bfloatBits, emulator::halfBits, emulator::halfValue, emulator::dotBytes, emulator::mmaBytes;
using emulator::copyAsync, emulator::commitCopies, emulator::sharedMemory, emulator::nanoseconds;

inline void admitNextKernel() {}
inline void syncCluster() { emulator::clusterBarrier(false); }
inline void meetCluster() { emulator::clusterBarrier(true); }

template <typename T>
const T* inBlock(int rank, const T* own) {
  return static_cast<const T*>(emulator::inBlock(rank, own));
}

template <int Pending>
void waitForCopies() {
  emulator::waitForCopies(Pending);
}

inline void loadMatrices(unsigned (&words)[4], const void* row) { emulator::loadMatrices(words, row, false); }
inline void loadMatricesTransposed(unsigned (&words)[4], const void* row) { emulator::loadMatrices(words, row, true); }

inline void mmaBfloat(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  emulator::mmaFloats(sums, a, b0, b1, true);
}

inline void mmaHalf(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  emulator::mmaFloats(sums, a, b0, b1, false);
}

inline unsigned bfloatPair(float first, float second) { return bfloatBits(first) | unsigned{bfloatBits(second)} << 16; }

inline int __float2int_rn(float x) { return x != x ? 0 : static_cast<int>(rintf(x)); }

inline float approximateExp2(float x) { return x < -126 ? 0 : exp2f(x); }

inline float __fsub_rn(float a, float b) { return a - b; }

inline void __syncthreads() { emulator::barrier(false); }
inline int __syncthreads_or(int vote) { return emulator::barrier(vote != 0); }
// Clusters run one after another, and a thread is never interrupted.
inline void __threadfence() {}

inline unsigned atomicInc(unsigned* place, unsigned last) {
  const unsigned before = *place;
  *place = before >= last ? 0 : before + 1;
  return before;
}

template <typename T>
T __shfl_sync(unsigned mask, T value, int lane) {
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  bits = emulator::shuffle(mask, bits, lane);
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename T>
T __shfl_xor_sync(unsigned mask, T value, int distance) {
  return __shfl_sync(mask, value, static_cast<int>(threadIdx.x % 32) ^ distance);
}

template <auto Function>
struct EntryOf;

template <typename... Parameters, void (*Function)(Parameters...)>
struct EntryOf<Function> {
  template <int... Indexes>
  [[gnu::no_sanitize_thread]] static void spread(const emulator::Argument* arguments) {
    Function(*reinterpret_cast<const Parameters*>(arguments + Indexes)...);
  }

  static constexpr int kBytes[] = {sizeof(Parameters)...};
  static constexpr emulator::Entry kEntry{sizeof...(Parameters), kBytes,
                                          spread<__integer_pack(int{sizeof...(Parameters)})...>};
};
