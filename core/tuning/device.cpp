#include "core/tuning/device.h"

namespace temper {
namespace {

constexpr const char* kSimulatedKey = "simulated";

}  // namespace

std::string_view nameOf(Timing timing) { return timing == Timing::Simulated ? "simulated" : "measured"; }

Limits storedLimitsOf(const Device& device) {
  Limits limits = device.limits;
  if (device.timing == Timing::Simulated) limits[kSimulatedKey] = 1;
  return limits;
}

Device storedDevice(std::string name, std::string isa, int threads, Limits storedLimits) {
  const Timing timing = storedLimits.erase(kSimulatedKey) > 0 ? Timing::Simulated : Timing::Measured;
  return {std::move(name), std::move(isa), threads, std::move(storedLimits), timing};
}

}  // namespace temper
