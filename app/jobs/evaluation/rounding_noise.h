#pragma once

#include "backends/worker/remote_plan.h"
#include "core/tuning/tolerance.h"

namespace temper::jobs {

/// In a low precision, a sum in another order tips roundings that later layers carry on, so two right schedules can
/// give quite different outputs. This finds how different, by running `plan` once with the last bits of the model's
/// small weights changed, and widens the tolerances of its own outputs to match. It leaves the plan as it was.
void allowForRoundingNoise(ReferenceOutputs& own, worker::RemotePlan& plan, const Model& model);

}  // namespace temper::jobs
