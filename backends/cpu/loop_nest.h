#pragma once

#include "core/tuning/loop_nest.h"
#include "core/tuning/target.h"

namespace temper::cpu {

/// The loops that codegen/ writes. Tasks are shown on the thread that starts with them, though another may steal some.
LoopNest loopNestOf(const Kernel& kernel, const Schedule& schedule, const Device& device);

}  // namespace temper::cpu
