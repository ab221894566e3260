// The PTX instructions for warpgroups, the tensor memory accelerator (TMA) and its barriers. They need sm_90a.
#pragma once

#include "scalar.cuh"

/// What the driver's cuTensorMapEncodeTiled makes. Ours are of bytes, lines and batches, and their boxes are swizzled.
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

/// In shared memory. A phase ends when all arrivals, and all the bytes that they announced, have come.
struct Barrier {
  unsigned long long state;
};

DEVICE void initialise(Barrier* barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" : : "r"(sharedAddress(barrier)), "r"(arrivals) : "memory");
}

/// Lets TMA and the tensor cores see what this thread has written to shared memory.
DEVICE void fenceForAsync() { asm volatile("fence.proxy.async.shared::cta;" : : : "memory"); }

DEVICE void arrive(Barrier* barrier) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" : : "r"(sharedAddress(barrier)) : "memory");
}

DEVICE void arriveExpecting(Barrier* barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
               :
               : "r"(sharedAddress(barrier)), "r"(bytes)
               : "memory");
}

/// Waits for the end of the current phase if it has this parity.
DEVICE void await(Barrier* barrier, int parity) {
  for (unsigned ended = 0; ended == 0;) {
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(ended)
                 : "r"(sharedAddress(barrier)), "r"(parity)
                 : "memory");
  }
}

/// Starts to copy a box of lines of 128 bytes, with zeros for whatever lies beyond the tensor.
DEVICE void copyBox(void* to, const TensorMap& map, int byte, int line, int batch, Barrier* barrier) {
  asm volatile(
      "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4}], [%5];"
      :
      : "r"(sharedAddress(to)), "l"(&map), "r"(byte), "r"(line), "r"(batch), "r"(sharedAddress(barrier))
      : "memory");
}

/// Each thread of a warpgroup goes on with so many registers. The block's others can take the rest.
template <int Count>
DEVICE void giveUpRegisters() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" : : "n"(Count));
}

template <int Count>
DEVICE void takeRegisters() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" : : "n"(Count));
}

/// Comes before a warpgroup's wgmmas, and after any other use of their registers.
DEVICE void beginWgmmas() { asm volatile("wgmma.fence.sync.aligned;" : : : "memory"); }
DEVICE void commitWgmmas() { asm volatile("wgmma.commit_group.sync.aligned;" : : : "memory"); }

/// Waits for all but this warp's latest `Pending` groups of them.
template <int Pending>
DEVICE void waitForWgmmas() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" : : "n"(Pending) : "memory");
}

/// Keeps the compiler from using a register on the wrong side of a fence or a wait.
DEVICE void pin(float& value) { asm volatile("" : "+f"(value) : : "memory"); }
DEVICE void pin(int& value) { asm volatile("" : "+r"(value) : : "memory"); }
DEVICE void pin(unsigned& value) { asm volatile("" : "+r"(value) : : "memory"); }

// Each width of wgmma is an instruction of its own, which names every register.
#define TEN(n) ", %" #n "0, %" #n "1, %" #n "2, %" #n "3, %" #n "4, %" #n "5, %" #n "6, %" #n "7, %" #n "8, %" #n "9"
#define PLACES_2 "%0, %1, %2, %3, %4, %5, %6, %7"
#define PLACES_4 PLACES_2 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define PLACES_8 PLACES_4 ", %16, %17, %18, %19" TEN(2) ", %30, %31"
#define PLACES_12 PLACES_8 ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47"
#define PLACES_16 PLACES_12 ", %48, %49" TEN(5) ", %60, %61, %62, %63"
#define PLACES_24 PLACES_16 ", %64, %65, %66, %67, %68, %69" TEN(7) TEN(8) ", %90, %91, %92, %93, %94, %95"
#define PLACES_32 PLACES_24 ", %96, %97, %98, %99" TEN(10) TEN(11) ", %120, %121, %122, %123, %124, %125, %126, %127"
#define SUMS_1(kind, n) kind(sums[n][0]), kind(sums[n][1]), kind(sums[n][2]), kind(sums[n][3])
#define SUMS_2(kind, n) SUMS_1(kind, n), SUMS_1(kind, n + 1)
#define SUMS_4(kind, n) SUMS_2(kind, n), SUMS_2(kind, n + 2)
#define SUMS_8(kind, n) SUMS_4(kind, n), SUMS_4(kind, n + 4)
#define SUMS_12(kind, n) SUMS_8(kind, n), SUMS_4(kind, n + 8)
#define SUMS_16(kind, n) SUMS_8(kind, n), SUMS_8(kind, n + 8)
#define SUMS_24(kind, n) SUMS_16(kind, n), SUMS_8(kind, n + 16)
#define SUMS_32(kind, n) SUMS_16(kind, n), SUMS_16(kind, n + 16)

/// Four warps start to add a matmul of 64 rows by 8N columns, 32 bytes deep, to their sums. Each warp has 16 of the
/// rows. Bfloats, and unsigned bytes by signed ones, are given by two descriptors. Of halves, the left operand is in
/// registers, as for mma.sync. The macro's last five parameters are the numbers of the operands after the sums.
#define WGMMA(N, columns, a, b, c, d, e)                                                                             \
  DEVICE void wgmma(float(&sums)[N][4], unsigned long long left, unsigned long long right) {                         \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" #columns "k16.f32.bf16.bf16 {" PLACES_##N "}, %" #a ", %" #b    \
                                                                                               ", 1, 1, 1, 0, 0;"    \
                 : SUMS_##N("+f", 0)                                                                                 \
                 : "l"(left), "l"(right));                                                                           \
  }                                                                                                                  \
  DEVICE void wgmma(int(&sums)[N][4], unsigned long long left, unsigned long long right) {                           \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" #columns "k32.s32.u8.s8 {" PLACES_##N "}, %" #a ", %" #b ", 1;" \
                 : SUMS_##N("+r", 0)                                                                                 \
                 : "l"(left), "l"(right));                                                                           \
  }                                                                                                                  \
  DEVICE void wgmma(float(&sums)[N][4], const unsigned(&left)[4], unsigned long long right) {                        \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" #columns "k16.f32.f16.f16 {" PLACES_##N                         \
                 "}, {%" #a ", %" #b ", %" #c ", %" #d "}, %" #e ", 1, 1, 1, 0;"                                     \
                 : SUMS_##N("+f", 0)                                                                                 \
                 : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "l"(right));                              \
  }

WGMMA(2, 16, 8, 9, 10, 11, 12)
WGMMA(4, 32, 16, 17, 18, 19, 20)
WGMMA(8, 64, 32, 33, 34, 35, 36)
WGMMA(12, 96, 48, 49, 50, 51, 52)
WGMMA(16, 128, 64, 65, 66, 67, 68)
WGMMA(24, 192, 96, 97, 98, 99, 100)
WGMMA(32, 256, 128, 129, 130, 131, 132)
