#include "core/tuning/capabilities.h"

namespace temper {

Schedule vendorScheduleOf(const Target& target, const Kernel& kernel, const Device& device) {
  const auto* simulator = capabilityOf<Simulator>(target);
  if (!simulator) throw InputError("--schedules vendor-like is for NPUs. Use best or default.");
  return simulator->vendorSchedule(kernel, device);
}

}  // namespace temper
