#include "tests/backends/cuda/stand_in/memory.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>
#include <map>
#include <span>
#include <utility>

#include "tests/backends/cuda/stand_in/grid.h"

namespace emulator {
namespace {

constexpr size_t kPage = 4096;
constexpr unsigned char kRubbish = 0xfe;

/// Address space, which takes memory only where it is touched.
struct Region {
  explicit Region(size_t bytes)
      : size(bytes),
        start(reinterpret_cast<uintptr_t>(
            mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {}

  bool holds(uintptr_t address) const { return address - start < size; }

  size_t size;
  uintptr_t start;
};

const Region kStacks(kStackBytes* kMostThreads* kLargestCluster);
const Region kGlobal(size_t{8} << 30);
/// A block's shared memory begins in the middle of its room, so that an access on either side is known for what it is.
constexpr size_t kRoomOfBlock = 16 << 20;
const Region kAroundShared(kRoomOfBlock* kLargestCluster);
/// Where a block's own begins among the addresses that instructions take.
constexpr unsigned kFirstSharedAddress = 1024;

uintptr_t sharedOf(size_t block) { return kAroundShared.start + block * kRoomOfBlock + kRoomOfBlock / 2; }

struct Allocation {
  uintptr_t end = 0;
  bool written = false;  ///< By a kernel that the host has not waited for.
};

/// By their starts.
std::map<uintptr_t, Allocation, std::greater<>> allocations;

constexpr int16_t kSeveral = -1;

/// When something was done, by the count of all barriers so far, and by whom.
struct Touch {
  uint32_t time = 0;
  int16_t block = 0;
  int16_t thread = 0;
};

struct Byte {
  Touch written;
  Touch read;
  bool copying = false;
  bool boxed = false;
};

struct SharedMemory {
  std::vector<Byte> bytes;
  uint32_t synchronised = 0;  ///< Its block's last barrier.
  uint32_t visited = 0;       ///< By another block.
  bool ended = false;
};

std::array<SharedMemory, kLargestCluster> shared;
size_t clusterSize = 0;
size_t sharedSize = 0;
uint32_t now = 0;
uint32_t clusterStart = 0;
uint32_t clusterSynchronised = 0;
uint32_t clusterMet = 0;

bool comesBefore(const Touch& earlier, const Touch& own) {
  if (earlier.time < clusterSynchronised) return true;
  return earlier.block == own.block && (earlier.thread == own.thread || earlier.time < shared[own.block].synchronised);
}

void checkByte(Byte& byte, size_t offset, Access access, const Touch& own) {
  const auto refuse = [&](std::string_view what) {
    fault(Fault::Other, fmt::format("byte {} of shared memory is {}", offset, what));
  };
  const bool fresh = byte.written.time < clusterStart;
  const bool lands = access == Access::LandCopy || access == Access::LandBox;
  if (!fresh && byte.copying && !lands) refuse("used while an asynchronous copy to it is under way");
  if (!byte.boxed && !lands && !comesBefore(byte.written, own)) {
    refuse("written and used by two threads with no barrier between");
  }
  if (access == Access::Read) {
    if (fresh) refuse("read before it is written");
    if (byte.boxed) return;
    const int16_t block = byte.read.block == own.block ? own.block : kSeveral;
    byte.read = comesBefore(byte.read, own) ? own : Touch{now, block, kSeveral};
  } else {
    if (!comesBefore(byte.read, own)) refuse("read and written by two threads with no barrier between");
    byte = {.written = own, .copying = access == Access::StartCopy, .boxed = access == Access::LandBox};
  }
}

void checkShared(uintptr_t at, size_t bytes, Access access) {
  const size_t block = (at - kAroundShared.start) / kRoomOfBlock;
  const uintptr_t start = sharedOf(block);
  if (at < start || at + bytes > start + sharedSize) {
    fault(Fault::IllegalAddress,
          fmt::format("byte {} lies outside the {} of shared memory", static_cast<int64_t>(at - start), sharedSize));
  }
  const Touch own{now, static_cast<int16_t>(rank()), static_cast<int16_t>(place().thread.x)};
  SharedMemory& memory = shared[block];
  if (std::cmp_not_equal(block, own.block)) memory.visited = now;
  if (memory.ended) fault(Fault::IllegalAddress, "a block ends while another may still use its shared memory");
  for (size_t offset = at - start; offset < at - start + bytes; ++offset) {
    checkByte(memory.bytes[offset], offset, access, own);
  }
}

Allocation* allocationOf(uintptr_t address, size_t bytes) {
  const auto found = allocations.lower_bound(address);
  return found != allocations.end() && address + bytes <= found->second.end ? &found->second : nullptr;
}

}  // namespace

std::optional<uintptr_t> allocateGlobal(size_t bytes) {
  const uintptr_t last = allocations.empty() ? kGlobal.start : allocations.begin()->second.end;
  const uintptr_t start = (last / kPage + 16) * kPage;
  if (!kGlobal.holds(start + bytes)) return {};
  allocations[start] = {start + bytes};
  std::memset(reinterpret_cast<void*>(start), kRubbish, bytes);
  return start;
}

bool freeGlobal(uintptr_t address) { return allocations.erase(address) == 1; }

size_t globalBytesInUse() {
  size_t bytes = 0;
  for (const auto& [start, allocation] : allocations) bytes += allocation.end - start;
  return bytes;
}

bool isGlobal(uintptr_t address, size_t bytes) { return allocationOf(address, bytes) != nullptr; }

void forgetWriters() {
  for (auto& [start, allocation] : allocations) allocation.written = false;
}

std::byte* stackOf(int thread) { return reinterpret_cast<std::byte*>(kStacks.start + thread * kStackBytes); }

unsigned char* sharedMemory() { return reinterpret_cast<unsigned char*>(sharedOf(rank())); }

void requireShared(const void* address) {
  if (!kAroundShared.holds(reinterpret_cast<uintptr_t>(address))) {
    fault(Fault::IllegalAddress, "an address is not one of shared memory");
  }
}

unsigned sharedAddress(const void* pointer) {
  requireShared(pointer);
  return kFirstSharedAddress + static_cast<unsigned>(static_cast<const unsigned char*>(pointer) - sharedMemory());
}

std::byte* sharedAt(unsigned address) {
  return reinterpret_cast<std::byte*>(sharedOf(rank()) + address - kFirstSharedAddress);
}

const void* inBlock(int rank, const void* own) {
  if (std::cmp_greater_equal(rank, clusterSize)) fault(Fault::IllegalAddress, "a block lies outside the cluster");
  requireShared(own);
  return reinterpret_cast<const void*>(sharedOf(rank) + (static_cast<const unsigned char*>(own) - sharedMemory()));
}

void beginCluster(unsigned blocks, size_t sharedBytes) {
  clusterSize = blocks;
  sharedSize = sharedBytes;
  for (SharedMemory& memory : std::span(shared).first(blocks)) {
    if (memory.bytes.size() < sharedBytes) memory.bytes.resize(sharedBytes);
    memory.ended = false;
  }
  clusterStart = clusterSynchronised = clusterMet = ++now;
}

void passBlockBarrier(int block) { shared.at(block).synchronised = ++now; }

void passClusterBarrier(bool relaxed) {
  clusterMet = ++now;
  if (!relaxed) clusterSynchronised = now;
}

void endBlock() {
  SharedMemory& memory = shared.at(rank());
  memory.ended = true;
  if (memory.visited >= clusterMet) {
    fault(Fault::IllegalAddress, "a block ends while another may still use its shared memory");
  }
}

void check(const void* address, size_t bytes, size_t alignment, Access access) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  if (kStacks.holds(at) || !isRunning()) return;
  if (kAroundShared.holds(at)) {
    checkShared(at, bytes, access);
  } else if (Allocation* allocation = allocationOf(at, bytes)) {
    allocation->written |= access == Access::Write;
    if (allocation->written && isEarly()) fault(Fault::Other, "it does not wait for the kernel before it");
  } else {
    // The compiler keeps some constants beside the code.
    if (Dl_info module; access == Access::Read && dladdr(address, &module) != 0) return;
    fault(Fault::IllegalAddress, fmt::format("{} bytes lie outside every allocation", bytes));
  }
  if (at % alignment != 0) fault(Fault::Misaligned, fmt::format("an access of {} bytes is misaligned", bytes));
}

}  // namespace emulator

// -fsanitize=thread makes the compiler call these. Its own library is not linked. It misses a struct that goes
// straight from memory into a call, or from a call into memory, so the device code does neither.
// NOLINTBEGIN(readability-identifier-naming)
#define TEMPER_ACCESSES(bytes)                                                                                     \
  void __tsan_read##bytes(const void* address) { emulator::check(address, bytes, bytes, emulator::Access::Read); } \
  void __tsan_write##bytes(const void* address) { emulator::check(address, bytes, bytes, emulator::Access::Write); }

extern "C" {
TEMPER_ACCESSES(1)
TEMPER_ACCESSES(2)
TEMPER_ACCESSES(4)
TEMPER_ACCESSES(8)
TEMPER_ACCESSES(16)

// A pack of more than 16 bytes moves 16 at a time.
void __tsan_read_range(const void* address, size_t bytes) {
  emulator::check(address, bytes, bytes > 16 ? 16 : 1, emulator::Access::Read);
}
void __tsan_write_range(const void* address, size_t bytes) {
  emulator::check(address, bytes, bytes > 16 ? 16 : 1, emulator::Access::Write);
}
void __tsan_init() {}
}
// NOLINTEND(readability-identifier-naming)
