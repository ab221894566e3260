#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

/// The emulated GPU's memories. Kernels are compiled so that each of their loads and stores is checked here first.
namespace emulator {

/// Filled with rubbish, and with a gap on either side. Nothing if it does not fit.
std::optional<uintptr_t> allocateGlobal(size_t bytes);
/// Says whether it was an allocation.
bool freeGlobal(uintptr_t address);
size_t globalBytesInUse();
bool isGlobal(uintptr_t address, size_t bytes);

/// Room for the stacks of a block's threads, which a kernel may use freely.
constexpr size_t kStackBytes = 256 << 10;
constexpr int kMostThreads = 1024;
std::byte* stackOf(int thread);

/// Shared memory remembers who touched each byte since the last barrier, so a race is a fault in whatever order the
/// threads happen to run.
void beginBlock(size_t sharedBytes);
void passBarrier();

enum class Access : uint8_t { Read, Write, StartCopy, LandCopy };

/// Faults unless the running thread may do this.
void check(const void* address, size_t bytes, size_t alignment, Access access);
bool isShared(const void* address);

}  // namespace emulator
