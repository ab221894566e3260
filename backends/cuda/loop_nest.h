#pragma once

#include "core/tuning/loop_nest.h"
#include "core/tuning/target.h"

namespace temper::cuda {

/// The loops of the templates in device/. The owner of a tile is a warp of its block.
LoopNest loopNestOf(const Kernel& kernel, const Schedule& schedule, const Device& device);

}  // namespace temper::cuda
