#pragma once

#include "backends/cpu/codegen/generate.h"
#include "core/tuning/target.h"

namespace temper::cpu {

std::unique_ptr<KernelRunner> makeKernelRunner(const Kernel& kernel, const KernelObject& object, int threads,
                                               std::span<const Tensor> arguments);

}  // namespace temper::cpu
