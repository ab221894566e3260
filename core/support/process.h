#pragma once

#include <cstdint>
#include <optional>
#include <string>

/// What Linux tells of processes.
namespace temper {

struct ResidentMemory {
  int64_t bytes = 0;
  int64_t peakBytes = 0;
};

/// Of this process.
ResidentMemory residentMemory();
/// Gives freed memory back to the system, and starts this process's peak again from the size that is left.
void forgetPeakMemory();

/// From a line such as "VmRSS:  1024 kB" in a file under /proc.
std::optional<int64_t> bytesListed(const char* file, std::string_view name);

/// How long this process's threads have been ready to run while others had their cores, all told.
double secondsWaitedForCores();

std::string hostName();

/// When a live process began, in ticks since boot. With the id, it names a process even after the id is used again.
std::optional<int64_t> startTicksOf(int64_t processId);

}  // namespace temper
