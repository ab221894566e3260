#pragma once

#include "core/tuning/target.h"

namespace temper::cuda {

Space spaceOf(const Kernel& kernel, const Device& device);

}  // namespace temper::cuda
