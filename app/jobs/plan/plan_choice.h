#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// Makes a trial of a search of plans the one that its model runs with from now on, and gives the record of the model
/// in that plan. It takes only the project from `setup`. Throws InputError unless the run has such a trial, and it
/// worked.
ModelId choosePlan(const Setup& setup, RunId run, int trial, const Control& control);

}  // namespace temper::jobs
