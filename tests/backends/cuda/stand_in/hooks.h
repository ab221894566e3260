#pragma once

/// What a kernel that is compiled for the host calls in the emulator. It includes nothing, so that kernels compile
/// fast.
namespace emulator {

struct Dimensions {
  unsigned x;
};

struct Place {
  Dimensions thread;
  Dimensions block;
  Dimensions threads;
  Dimensions blocks;
};

/// Of the thread that is running.
Place place();
unsigned char* sharedMemory();
/// Gives whether any thread's vote was true.
bool barrier(bool vote);
unsigned long long shuffle(unsigned mask, unsigned long long value, int fromLane);
unsigned sharedAddress(const void* pointer);

/// Memory is ordered across it only if it is not relaxed.
void clusterBarrier(bool relaxed);
const void* inBlock(int rank, const void* own);
void awaitEarlierKernel();
void prefetch(const void* from, int bytes);

void copyAsync(void* to, const void* from, int bytes);
void commitCopies();
void waitForCopies(int pending);
void loadMatrices(unsigned (&words)[4], const void* row, bool transposed);
void mmaFloats(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1, bool bfloat);
void mmaBytes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1);
void mmaCodes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1);

void initialise(void* barrier, int arrivals);
void arrive(void* barrier, int expectedBytes);
void await(void* barrier, int parity);
void copyBox(void* to, const void* map, int byte, int line, int batch, void* barrier);
void wgmma(float* sums, int columns, unsigned long long left, unsigned long long right);
void wgmma(int* sums, int columns, unsigned long long left, unsigned long long right);
void wgmma(float* sums, int columns, const unsigned (&left)[4], unsigned long long right);
void commitWgmmas();
void waitForWgmmas(int pending);

int dotBytes(unsigned a, unsigned b, int sum);
unsigned short bfloatBits(float x);
unsigned short halfBits(float x);
float halfValue(unsigned short bits);
long long nanoseconds();

/// Has room for a tensor map, the largest parameter.
struct alignas(64) Argument {
  unsigned long long words[16];
};

/// A `__global__` function.
struct Entry {
  int parameters;
  const int* parameterBytes;
  void (*call)(const Argument* arguments);
};

}  // namespace emulator
