#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace temper {

/// Where a device's times come from. app/jobs/evaluation/policy.h has all that follows from it.
enum class Timing : uint8_t {
  Measured,   ///< From a clock, so they are noisy.
  Simulated,  ///< They are exact, and computing them computes no values.
};

/// "measured" or "simulated".
std::string_view nameOf(Timing timing);

/// Cache sizes and the like, by names that the Target chooses.
using Limits = std::map<std::string, int64_t>;

/// All that a Target needs to know of the hardware to make schedules for it.
struct Device {
  std::string name;  ///< The hardware, as it calls itself. A simulated one's is only a label.
  std::string isa;   ///< The instruction set that code is generated for, such as "avx2".
  int threads = 1;   ///< 0 where they are not a choice, as on a GPU. An NPU's cores.
  Limits limits;
  Timing timing = Timing::Measured;

  bool operator==(const Device&) const = default;
};

/// Projects, schedule files and the worker protocol all keep the timing among the limits. These are that form.
Limits storedLimitsOf(const Device& device);
Device storedDevice(std::string name, std::string isa, int threads, Limits storedLimits);

}  // namespace temper
