#include "tests/backends/cuda/stand_in/memory.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>
#include <map>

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

const Region kStacks(kMostThreads* kStackBytes);
const Region kGlobal(size_t{8} << 30);
/// Shared memory begins in its middle, so that an access on either side is known for what it is.
const Region kAroundShared(16 << 20);
const uintptr_t kShared = kAroundShared.start + kAroundShared.size / 2;

/// The end of each, by its start.
std::map<uintptr_t, uintptr_t, std::greater<>> allocations;

constexpr int16_t kSeveral = -1;

struct Byte {
  uint32_t written = 0;  ///< Between which two barriers, counted over all blocks.
  uint32_t read = 0;
  int16_t writer = 0;
  int16_t reader = 0;
  bool copying = false;
};

std::vector<Byte> shadow;
size_t sharedSize = 0;
uint32_t now = 0;
uint32_t blockStart = 0;

void checkByte(size_t offset, Access access, int16_t thread) {
  Byte& byte = shadow[offset];
  const auto refuse = [&](std::string_view what) {
    fault(Fault::Other, fmt::format("byte {} of shared memory is {}", offset, what));
  };
  const bool fresh = byte.written < blockStart;
  if (!fresh && byte.copying && access != Access::LandCopy)
    refuse("used while an asynchronous copy to it is under way");
  if (byte.written == now && byte.writer != thread) refuse("written and used by two threads with no barrier between");
  if (access == Access::Read) {
    if (fresh) refuse("read before it is written");
    byte.reader = byte.read == now && byte.reader != thread ? kSeveral : thread;
    byte.read = now;
  } else {
    if (byte.read == now && byte.reader != thread) refuse("read and written by two threads with no barrier between");
    byte = {.written = now, .writer = thread, .copying = access == Access::StartCopy};
  }
}

}  // namespace

std::optional<uintptr_t> allocateGlobal(size_t bytes) {
  const uintptr_t start = ((allocations.empty() ? kGlobal.start : allocations.begin()->second) / kPage + 16) * kPage;
  if (!kGlobal.holds(start + bytes)) return {};
  allocations[start] = start + bytes;
  std::memset(reinterpret_cast<void*>(start), kRubbish, bytes);
  return start;
}

bool freeGlobal(uintptr_t address) { return allocations.erase(address) == 1; }

size_t globalBytesInUse() {
  size_t bytes = 0;
  for (const auto& [start, end] : allocations) bytes += end - start;
  return bytes;
}

bool isGlobal(uintptr_t address, size_t bytes) {
  const auto found = allocations.lower_bound(address);
  return found != allocations.end() && address + bytes <= found->second;
}

std::byte* stackOf(int thread) { return reinterpret_cast<std::byte*>(kStacks.start + thread * kStackBytes); }

unsigned char* sharedMemory() { return reinterpret_cast<unsigned char*>(kShared); }

bool isShared(const void* address) { return kAroundShared.holds(reinterpret_cast<uintptr_t>(address)); }

void beginBlock(size_t sharedBytes) {
  sharedSize = sharedBytes;
  if (shadow.size() < sharedBytes) shadow.resize(sharedBytes);
  blockStart = ++now;
}

void passBarrier() { ++now; }

void check(const void* address, size_t bytes, size_t alignment, Access access) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  if (kStacks.holds(at)) return;
  if (isShared(address)) {
    if (at < kShared || at + bytes > kShared + sharedSize) {
      fault(Fault::IllegalAddress, fmt::format("byte {} lies outside the {} of shared memory",
                                               static_cast<int64_t>(at - kShared), sharedSize));
    }
    const auto thread = static_cast<int16_t>(place().thread.x);
    for (size_t byte = 0; byte < bytes; ++byte) checkByte(at - kShared + byte, access, thread);
  } else if (!isGlobal(at, bytes)) {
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
