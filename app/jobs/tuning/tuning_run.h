#pragma once

#include "app/jobs/target_connection.h"

namespace temper::jobs {

/// Takes a run of a model's kernels, which this process owns, from its last stored trial to its end: the search, the
/// finalists, the baselines, the confirmation and the stored results. `spaces` has one for each kernel. However it
/// ends, the run's status says so.
void carryOutRun(Project& project, RunId run, const Setup& setup, const Model& model, std::span<const Space> spaces,
                 TargetConnection& connection, const Control& control);

}  // namespace temper::jobs
