#include "core/support/free_memory.h"

#include <sys/resource.h>

#include <filesystem>
#include <fstream>

#include "core/support/error.h"
#include "core/support/process.h"

namespace temper {
namespace {

/// Without the files that it has cached, which Linux gives up when it must.
int64_t bytesUsedBy(const std::filesystem::path& group) {
  std::ifstream figures(group / "memory.stat");
  std::string name;
  for (int64_t bytes = 0; figures >> name >> bytes;) {
    if (name == "anon") return bytes;
  }
  return 0;
}

/// The least that this process's control group, and those above it, have left.
int64_t bytesLeftInGroup() {
  constexpr std::string_view kUnified = "0::/";
  std::filesystem::path group;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with(kUnified)) group = line.substr(kUnified.size());
  }
  int64_t least = INT64_MAX;
  for (;; group = group.parent_path()) {
    const std::filesystem::path folder = "/sys/fs/cgroup" / group;
    if (int64_t limit = 0; std::ifstream(folder / "memory.max") >> limit)
      least = std::min(least, limit - bytesUsedBy(folder));
    if (group.empty()) return least;
  }
}

}  // namespace

int64_t availableMemoryBytes() {
  int64_t bytes = std::min(bytesLeftInGroup(), bytesListed("/proc/meminfo", "MemAvailable").value_or(INT64_MAX));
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
