#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

std::unique_ptr<PlanRunner> makePlanRunner(const Plan& plan, std::span<const Schedule> schedules, const Device& device);

}  // namespace temper::cpu
