#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

/// The knobs of a kernel's family, cut down to its extents, with defaults from the device's registers and caches.
Space spaceOf(const Kernel& kernel, const Device& device);

}  // namespace temper::cpu
