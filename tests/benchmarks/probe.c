/* Measures what no engine can exceed: the peak of each kind of multiply-add, and the rate at which memory is read.
   Usage: probe THREADS. For each line of input it prints one line of JSON, in operations and bytes a second. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __AVX512F__
enum { VectorBytes = 64, Chains = 24 };
#else
enum { VectorBytes = 32, Chains = 12 };
#endif
enum { Steps = 200000, Attempts = 10, MostStreams = 8, HugePageBytes = 2 << 20, MemoryBytes = 512 << 20 };

typedef float Vector __attribute__((vector_size(VectorBytes)));
typedef int Bits __attribute__((vector_size(VectorBytes)));

/* The chains are independent, and enough to hide the instruction's latency. */
#define DEFINE_PEAK(name, instructions)                                             \
  static void name(void) {                                                          \
    Vector sums[Chains] = {0};                                                      \
    const Vector factor = (Vector){0} + 1e-3F;                                      \
    for (int step = 0; step < Steps; ++step) {                                      \
      _Pragma("GCC unroll 24") for (int chain = 0; chain < Chains; ++chain) {       \
        __asm__ volatile(instructions : "+v"(sums[chain]) : "v"(factor) : "xmm15"); \
      }                                                                             \
    }                                                                               \
  }

DEFINE_PEAK(fp32Peak, "vfmadd231ps %1, %1, %0")
#ifdef __AVX512BF16__
DEFINE_PEAK(bf16Peak, "vdpbf16ps %1, %1, %0")
#endif
#ifdef __AVX512VNNI__
DEFINE_PEAK(int8Peak, "vpdpbusd %1, %1, %0")
#elif defined(__AVXVNNI__)
DEFINE_PEAK(int8Peak, "%{vex%} vpdpbusd %1, %1, %0")
#elif defined(__AVX512F__)
DEFINE_PEAK(int8Peak, "vpmaddubsw %1, %1, %%zmm15; vpmaddwd %1, %%zmm15, %%zmm15; vpaddd %%zmm15, %0, %0")
#else
DEFINE_PEAK(int8Peak, "vpmaddubsw %1, %1, %%ymm15; vpmaddwd %1, %%ymm15, %%ymm15; vpaddd %%ymm15, %0, %0")
#endif

/* The best of many short attempts, so that a disturbance does not lower the bound. */
static double operationsPerSecond(void (*peak)(void), int operandBytes) {
  const double operations = 2.0 * VectorBytes / operandBytes * Chains * Steps * omp_get_max_threads();
  double best = 0;
  for (int attempt = 0; attempt < Attempts; ++attempt) {
    const double start = omp_get_wtime();
#pragma omp parallel
    peak();
    const double rate = operations / (omp_get_wtime() - start);
    if (rate > best) best = rate;
  }
  return best;
}

static void readStreams(const Bits* memory, size_t count, int streams) {
  enum { Burst = 4 };
  const size_t length = (count / streams - Burst) / Burst * Burst;
  Bits sum = {0};
  for (size_t index = 0; index < length; index += Burst) {
    for (int stream = 0; stream < streams; ++stream) {
      const Bits* at = memory + stream * length + index;
      sum ^= (at[0] ^ at[1]) ^ (at[2] ^ at[3]);
    }
  }
  __asm__ volatile("" : : "v"(sum));
}

/* The best of several numbers of streams, over far more memory than the caches hold. */
static double bytesPerSecond(const Bits* memory) {
  const size_t count = MemoryBytes / VectorBytes / omp_get_max_threads();
  double best = 0;
  for (int streams = 1; streams <= MostStreams; streams *= 2) {
    const double start = omp_get_wtime();
#pragma omp parallel
    readStreams(memory + omp_get_thread_num() * count, count, streams);
    const double rate = MemoryBytes / (omp_get_wtime() - start);
    if (rate > best) best = rate;
  }
  return best;
}

int main(int count, char** arguments) {
  Bits* memory = aligned_alloc(HugePageBytes, MemoryBytes);
  if (count != 2 || !memory) return EXIT_FAILURE;
  omp_set_num_threads((int)strtol(arguments[1], NULL, 10));
  madvise(memory, MemoryBytes, MADV_HUGEPAGE);
  /* Pages that were never written would all be the same page. */
  for (size_t index = 0; index < MemoryBytes / VectorBytes; ++index) memory[index] = (Bits){0} + (int)index;

  while (getchar() != EOF) {
    printf("{\"bandwidth\": %g, \"fp32\": %g", bytesPerSecond(memory), operationsPerSecond(fp32Peak, 4));
#ifdef __AVX512BF16__
    printf(", \"bf16\": %g", operationsPerSecond(bf16Peak, 2));
#endif
    printf(", \"int8\": %g}\n", operationsPerSecond(int8Peak, 1));
    fflush(stdout);
  }
  return EXIT_SUCCESS;
}
