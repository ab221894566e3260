#include "core/support/resources.h"

#include <hwloc.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <thread>
#include <vector>

namespace temper {
namespace {

namespace fs = std::filesystem;

/// The process's group for a controller, and those above it. A container mounts its own group as the topmost.
std::vector<fs::path> controlGroupsOf(const std::string& controller, const fs::path& root) {
  std::vector<fs::path> folders;
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
    // Version 2 lists none, and has them all in one tree.
    if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      folders.push_back(root / "sys/fs/cgroup" / controllers / group);
      if (group.empty()) break;
    }
  }
  return folders;
}

/// Without the files that it has cached, which Linux gives up when it must.
int64_t bytesUsedBy(const fs::path& group) {
  std::ifstream figures(group / "memory.stat");
  std::string name;
  for (int64_t bytes = 0; figures >> name >> bytes;) {
    if (name == "anon" || name == "total_rss") return bytes;
  }
  return 0;
}

/// Rounded down, since one thread that is throttled holds up all the others.
std::optional<int64_t> quotaCoresOf(const fs::path& group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(std::max<int64_t>(quota / period, 1)) : std::nullopt;
}

int allowedPhysicalCores() {
  hwloc_topology_t topology = nullptr;
  hwloc_topology_init(&topology);
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology, hwloc_topology_destroy);
  hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
  if (hwloc_topology_load(topology) != 0) return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  return static_cast<int>(hwloc_get_nbobjs_by_depth(topology, hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE)));
}

}  // namespace

int usableCores(const fs::path& root) {
  static const int kPhysical = allowedPhysicalCores();
  int64_t cores = kPhysical;
  for (const fs::path& group : controlGroupsOf("cpu", root))
    cores = std::min(cores, quotaCoresOf(group).value_or(cores));
  return static_cast<int>(cores);
}

std::optional<int64_t> bytesLeftInControlGroup(const fs::path& root) {
  std::optional<int64_t> least;
  for (const fs::path& group : controlGroupsOf("memory", root)) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (int64_t limit = 0; std::ifstream(group / name) >> limit)
        least = std::min(least.value_or(INT64_MAX), limit - bytesUsedBy(group));
    }
  }
  return least;
}

}  // namespace temper
