#pragma once

#include "backends/cpu/codegen/generate.h"
#include "core/tuning/target.h"

namespace temper::cpu {

std::unique_ptr<PlanRunner> makePlanRunner(const Plan& plan, std::span<const KernelObject> objects, int threads);

}  // namespace temper::cpu
