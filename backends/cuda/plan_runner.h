#pragma once

#include "backends/cuda/runtime/instruments.h"

namespace temper::cuda {

/// The instruments must outlive it.
std::unique_ptr<PlanRunner> makePlanRunner(const Instruments& instruments, CompilerPool& compilers, const Plan& plan,
                                           std::span<const Schedule> schedules, const Device& device);

}  // namespace temper::cuda
