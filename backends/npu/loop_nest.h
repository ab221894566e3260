#pragma once

#include "core/tuning/loop_nest.h"
#include "core/tuning/space.h"
#include "simulator/hardware.h"

namespace temper::npu {

/// The loops that lowering/ writes.
LoopNest loopNestOf(const Kernel& kernel, const Schedule& schedule, const sim::Hardware& hardware);

}  // namespace temper::npu
