#include "backends/cpu/memory.h"

#include <sys/mman.h>

#include "core/graph/tensor.h"
#include "core/support/error.h"

namespace temper::cpu {
namespace {

constexpr int64_t kHugePage = 2 << 20;

#if defined(__x86_64__)
[[gnu::target("clflushopt")]] void evictLines(std::span<std::byte> bytes) {
  const bool unordered = __builtin_cpu_supports("clflushopt");
  for (size_t at = 0; at < bytes.size(); at += kCacheLine) {
    unordered ? __builtin_ia32_clflushopt(&bytes[at]) : __builtin_ia32_clflush(&bytes[at]);
  }
  __builtin_ia32_mfence();
}
#elif defined(__aarch64__)
void evictLines(std::span<std::byte> bytes) {
  for (size_t at = 0; at < bytes.size(); at += kCacheLine) asm volatile("dc civac, %0" : : "r"(&bytes[at]) : "memory");
  asm volatile("dsb sy" : : : "memory");
}
#else
#error "The CPU target runs on x86-64 and AArch64. Build with -DTEMPER_CPU=OFF."
#endif

}  // namespace

Pages::Pages(int64_t bytes) {
  const size_t length = roundUp(bytes, kHugePage) + kHugePage;
  void* start = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw RunError("there is not enough memory for {} MB more", bytes >> 20);
  mapping_ = {start, [length](void* mapped) { munmap(mapped, length); }};
  size_t room = length;
  std::align(kHugePage, bytes, start, room);
  if (bytes >= kHugePage / 8) madvise(start, room, MADV_HUGEPAGE);
  bytes_ = {static_cast<std::byte*>(start), static_cast<size_t>(bytes)};
}

void evict(std::span<std::byte> bytes) { evictLines(bytes); }

}  // namespace temper::cpu
