#include "core/support/free_memory.h"

#include <sys/resource.h>
#include <algorithm>

#include "core/support/error.h"
#include "core/support/process.h"
#include "core/support/resources.h"

namespace temper {

int64_t availableMemoryBytes() {
  int64_t bytes = std::min(bytesLeftInControlGroup().value_or(INT64_MAX),
                           bytesListed("/proc/meminfo", "MemAvailable").value_or(INT64_MAX));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    bytes =
        std::min(bytes, static_cast<int64_t>(limit.rlim_cur) - bytesListed("/proc/self/status", "VmSize").value_or(0));
  }
  return std::max<int64_t>(bytes, 0);
}

std::optional<std::string> shortageOf(double neededBytes, int64_t freeBytes) {
  constexpr double kGigabyte = 1e9;
  const auto free = static_cast<double>(freeBytes);
  if (neededBytes <= free) return std::nullopt;
  return fmt::format("needs {:.1f} GB of memory, and {:.1f} GB is free", neededBytes / kGigabyte, free / kGigabyte);
}

void requireFreeMemory(double bytes, std::string_view purpose) {
  constexpr double kWorthAsking = 64e6;
  if (const auto shortage = bytes > kWorthAsking ? shortageOf(bytes, availableMemoryBytes()) : std::nullopt) {
    throw RunError("{} {}. Free some, or try smaller dimensions.", purpose, *shortage);
  }
}

}  // namespace temper
