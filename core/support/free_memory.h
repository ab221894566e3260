#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace temper {

/// What this process could take without swapping, within the limits of its container, its batch job and `ulimit -v`.
int64_t availableMemoryBytes();

/// "needs 3.2 GB of memory, and 1.5 GB is free", or nothing if it fits.
std::optional<std::string> shortageOf(double neededBytes, int64_t freeBytes);

/// Throws RunError unless this much is free. Linux grants more than it has, and kills a process only when it is used.
void requireFreeMemory(double bytes, std::string_view purpose);

}  // namespace temper
