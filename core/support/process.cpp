#include "core/support/process.h"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/utsname.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace temper {

std::optional<int64_t> bytesListed(const char* file, std::string_view name) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(name) && line[name.size()] == ':') return std::stoll(line.substr(name.size() + 1)) * 1024;
  }
  return std::nullopt;
}

ResidentMemory residentMemory() {
  return {bytesListed("/proc/self/status", "VmRSS").value_or(0), bytesListed("/proc/self/status", "VmHWM").value_or(0)};
}

void forgetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

double secondsWaitedForCores() {
  int64_t totalNs = 0;
  std::error_code ignored;
  for (const std::filesystem::path& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    int64_t ranNs = 0;
    if (int64_t waitedNs = 0; std::ifstream(thread / "schedstat") >> ranNs >> waitedNs) totalNs += waitedNs;
  }
  return static_cast<double>(totalNs) * 1e-9;
}

std::string hostName() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

std::optional<int64_t> startTicksOf(int64_t processId) {
  constexpr int kFieldsBetweenStateAndStart = 18;
  std::ifstream file(fmt::format("/proc/{}/stat", processId));
  std::string line;
  if (!std::getline(file, line)) return std::nullopt;
  // The program's name, in brackets, may hold spaces.
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string field;
  fields >> field;
  if (field == "Z" || field == "X") return std::nullopt;
  for (int skipped = 0; skipped < kFieldsBetweenStateAndStart; ++skipped) fields >> field;
  int64_t ticks = 0;
  fields >> ticks;
  return ticks;
}

}  // namespace temper
