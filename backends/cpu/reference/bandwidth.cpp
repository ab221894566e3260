#include <unistd.h>

#include <algorithm>
#include <limits>

#include "backends/cpu/isa.h"
#include "backends/cpu/memory.h"
#include "backends/cpu/reference/probes.h"
#include "backends/cpu/reference/team.h"

namespace temper::cpu {
namespace {

constexpr int64_t kBytesPerThread = 8 << 20;
constexpr int64_t kLeastBytes = 32 << 20;
constexpr int64_t kMostBytes = 512 << 20;

/// One load brings a whole line, so the width of the loads does not limit the rate.
template <size_t Streams>
void readLines(std::span<std::byte> bytes) {
  const volatile std::byte* start = bytes.data();
  const size_t length = bytes.size() / Streams;
  for (size_t at = 0; at < length; at += kCacheLine) {
#pragma GCC unroll 8
    for (size_t stream = 0; stream < Streams; ++stream) {
      [[maybe_unused]] const std::byte loaded = start[stream * length + at];
    }
  }
}

}  // namespace

double readBytesPerSecond(const Device& device) {
  const Pages pages(std::clamp(kBytesPerThread * device.threads, kLeastBytes, kMostBytes));
  const auto onShares = [&](void (*work)(std::span<std::byte>)) {
    return timeOnTeam(device.threads, [&](int thread, int threads) {
      const size_t share = pages.bytes().size() / threads;
      work(pages.bytes().subspan(thread * share, share));
    });
  };
  // Untouched pages are all one page of zeros.
  onShares([](std::span<std::byte> share) { std::ranges::fill(share, std::byte{1}); });
  double seconds = std::numeric_limits<double>::infinity();
  for (const auto read : {readLines<2>, readLines<4>, readLines<8>}) {
    seconds = std::min(seconds, bestSeconds([&] {
                         onShares(evict);
                         return onShares(read);
                       }));
  }
  return static_cast<double>(pages.size()) / seconds;
}

int64_t cacheBytesOf(const Device& device) {
  return device.limits.at(kL2Bytes) * device.threads + std::max<int64_t>(sysconf(_SC_LEVEL3_CACHE_SIZE), 0);
}

}  // namespace temper::cpu
