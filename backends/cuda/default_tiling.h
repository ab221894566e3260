#pragma once

#include <set>

#include "backends/cuda/mapping.h"

namespace temper::cuda {

/// A rough model of a legal tiled matmul's time, in cycles of a multiprocessor. It only ranks schedules.
double cyclesOf(const Kernel& kernel, const Mapping& mapping, const Device& device);

/// The legal schedule that this model finds quickest. It differs from `start` in the `varied` knobs.
Schedule firstTiling(const Kernel& kernel, const Space& space, const Device& device, const Schedule& start,
                     const std::set<std::string>& varied);

}  // namespace temper::cuda
