// The few PTX instructions that CUDA C++ has no name for without its headers. They need sm_80 or later.
#pragma once

#define DEVICE __device__ __forceinline__

DEVICE unsigned char* sharedMemory() {
  extern __shared__ __align__(1024) unsigned char dynamicShared[];
  return dynamicShared;
}

DEVICE unsigned sharedAddress(const void* pointer) { return static_cast<unsigned>(__cvta_generic_to_shared(pointer)); }

/// Starts to fill 16 bytes of shared memory: `bytes` of them from global memory, and the rest with zeros.
DEVICE void copyAsync(void* to, const void* from, int bytes) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(sharedAddress(to)), "l"(__cvta_generic_to_global(from)), "r"(bytes)
               : "memory");
}

/// Closes a group of this thread's copies, which may be empty.
DEVICE void commitCopies() { asm volatile("cp.async.commit_group;" : : : "memory"); }

/// Waits for all but this thread's latest `Pending` groups. Other threads see them only after a barrier.
template <int Pending>
DEVICE void waitForCopies() {
  asm volatile("cp.async.wait_group %0;" : : "n"(Pending) : "memory");
}

/// Loads four matrices of 8 rows of 16 bytes. Lane l names row l % 8 of matrix l / 8, and gets word l % 4 of row l / 4
/// of each.
DEVICE void loadMatrices(unsigned (&words)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(sharedAddress(row))
               : "memory");
}

/// Likewise, with each matrix of 16-bit elements transposed.
DEVICE void loadMatricesTransposed(unsigned (&words)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(sharedAddress(row))
               : "memory");
}

// A warp adds a product of 16 rows by 8 columns, 32 bytes deep, to its sums.

DEVICE void mmaBfloat(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

DEVICE void mmaHalf(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/// Unsigned bytes by signed ones.
DEVICE void mmaBytes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/// Signed bytes by unsigned ones.
DEVICE void mmaCodes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/// Adds the products of four unsigned bytes and four signed ones.
DEVICE int dotBytes(unsigned a, unsigned b, int sum) {
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
  return sum;
}

DEVICE unsigned short bfloatBits(float x) {
  unsigned short bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}

/// The first is in the low bits.
DEVICE unsigned bfloatPair(float first, float second) {
  unsigned word;
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(word) : "f"(second), "f"(first));
  return word;
}

DEVICE unsigned short halfBits(float x) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}

DEVICE float halfValue(unsigned short bits) {
  float x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}

/// Within 2 units in the last place. A subnormal result becomes 0.
DEVICE float approximateExp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

DEVICE long long nanoseconds() {
  long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

#if __CUDA_ARCH__ >= 900

/// A kernel may start while the one before it still runs. This waits until that one's results can be read.
DEVICE void awaitEarlierKernel() { asm volatile("griddepcontrol.wait;" : : : "memory"); }

/// The next kernel may start once every block has come here.
DEVICE void admitNextKernel() { asm volatile("griddepcontrol.launch_dependents;" : : : "memory"); }

/// Starts to bring a multiple of 16 bytes into the second cache.
DEVICE void prefetch(const void* from, int bytes) {
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" : : "l"(__cvta_generic_to_global(from)), "r"(bytes));
}

/// Like __syncthreads, for all the blocks of a cluster.
DEVICE void syncCluster() { asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" : : : "memory"); }

/// Likewise, without waiting for this thread's stores.
DEVICE void meetCluster() { asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" : : : "memory"); }

/// The same place in the shared memory of another block of the cluster.
template <typename T>
DEVICE const T* inBlock(int rank, const T* own) {
  const T* other;
  asm("mapa.u64 %0, %1, %2;" : "=l"(other) : "l"(own), "r"(rank));
  return other;
}

#else

// Before sm_90, kernels do not overlap and there are no clusters.
DEVICE void awaitEarlierKernel() {}
DEVICE void admitNextKernel() {}
DEVICE void prefetch(const void*, int) {}
__device__ void syncCluster();
__device__ void meetCluster();
template <typename T>
__device__ const T* inBlock(int rank, const T* own);

#endif
