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

void copyAsync(void* to, const void* from, int bytes);
void commitCopies();
void waitForCopies(int pending);
void loadMatrices(unsigned (&words)[4], const void* row, bool transposed);
void mmaFloats(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1, bool bfloat);
void mmaBytes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1);

int dotBytes(unsigned a, unsigned b, int sum);
unsigned short bfloatBits(float x);
unsigned short halfBits(float x);
float halfValue(unsigned short bits);
long long nanoseconds();

/// A `__global__` function. Each of its parameters has 64 bits.
struct Entry {
  int parameters;
  void (*call)(const unsigned long long* arguments);
};

}  // namespace emulator
