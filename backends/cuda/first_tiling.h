#pragma once

#include "core/tuning/target.h"

namespace temper::cuda {

/// The legal schedule of a tiled product that a rough model of the device finds quickest. It varies the tiles and the
/// splits of the space's defaults.
Schedule firstTiling(const Kernel& kernel, const Space& space, const Device& device);

}  // namespace temper::cuda
