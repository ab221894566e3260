#pragma once

#include "app/jobs/evaluation/policy.h"
#include "app/jobs/job.h"
#include "core/tuning/measurer.h"

namespace temper::jobs {

/// Makes a run's result for a kernel the project's best, unless the one that it has is faster. If the run has not tried
/// that one, as without reuse or beside another run, it is measured now. `trials` are those of this kernel.
void storeBestSchedule(Project& project, const RunRecord& run, int kernel, const KernelResult& result,
                       const Space& space, std::span<const Trial> trials, const EvaluationPolicy& policy,
                       Measurer& measurer);

}  // namespace temper::jobs
