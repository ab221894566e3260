#pragma once

#include "app/jobs/plan/plan_measurer.h"

namespace temper::jobs {

/// Takes a search of plans that this Project owns to its end: the analysis and the trials, and unless it is part of a
/// comparison, the loss on held-out samples, a run that tunes the chosen plan's kernels, and the time of each step.
void carryOutPlanRun(Project& project, RunId run, const Setup& setup, const Model& model, PlanMeasurer& measurer,
                     const Control& control);

}  // namespace temper::jobs
