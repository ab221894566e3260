#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

/// The emulated GPU's memories. Kernels are compiled so that each of their loads and stores is checked here first.
namespace emulator {

/// The widest load.
constexpr size_t kChunkBytes = 16;

/// Filled with rubbish, and with a gap on either side. Nothing if it does not fit.
std::optional<uintptr_t> allocateGlobal(size_t bytes);
/// Says whether it was an allocation.
bool freeGlobal(uintptr_t address);
size_t globalBytesInUse();
bool isGlobal(uintptr_t address, size_t bytes);

/// The host has waited for the kernels so far, so what they wrote can be read at any time.
void forgetWriters();

/// Room for the stacks of a cluster's threads, which a kernel may use freely.
constexpr size_t kStackBytes = 256 << 10;
constexpr int kMostThreads = 1024;
constexpr int kLargestCluster = 8;
std::byte* stackOf(int thread);

/// Shared memory remembers who touched each byte since the last barrier, so a race is a fault in whatever order the
/// threads happen to run.
void beginCluster(unsigned blocks, size_t sharedBytes);
void passBlockBarrier(int block);
void passClusterBarrier(bool relaxed);
/// For the last thread of a block.
void endBlock();

/// A box that has landed is there for every thread, and reading it leaves no trace. A wgmma reads both when it starts
/// and at its wait, so a copy that starts between them shows.
enum class Access : uint8_t { Read, Write, StartCopy, LandCopy, LandBox };

/// Faults unless the running thread may do this.
void check(const void* address, size_t bytes, size_t alignment, Access access);
/// Faults unless it lies in shared memory.
void requireShared(const void* address);
/// The inverse of sharedAddress.
std::byte* sharedAt(unsigned address);

/// TMA and wgmma turn the chunks of each line of 128 bytes by the line's place among eight.
constexpr unsigned kLineBytes = 128;
constexpr unsigned swizzled(unsigned address) { return address ^ address / kLineBytes % 8 * kChunkBytes; }

}  // namespace emulator
