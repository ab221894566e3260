#pragma once

#include "core/tuning/anatomy.h"
#include "core/tuning/space.h"
#include "simulator/hardware.h"

namespace temper::npu {

/// The loops that lowering/ writes.
Anatomy anatomyOf(const Kernel& kernel, const Schedule& schedule, const sim::Hardware& hardware);

}  // namespace temper::npu
