#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

std::unique_ptr<KernelRunner> makeKernelRunner(const Kernel& kernel, const Schedule& schedule, const Device& device,
                                               std::span<const Tensor> arguments);

}  // namespace temper::cpu
