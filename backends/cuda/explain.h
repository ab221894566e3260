#pragma once

#include "core/tuning/target.h"

namespace temper::cuda {

/// Needs NVRTC, but no GPU.
Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device);

}  // namespace temper::cuda
