#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// A decoder's forward pass, imported once for each of some texts that it has sampled from its own distribution in
/// FP32. Greedy texts would not do: they repeat themselves, and there any precision agrees. The texts are the same each
/// time. The workload must have no dimensions.
std::vector<std::shared_ptr<const Model>> generatedTextsOf(const Setup& setup, const Control& control);

}  // namespace temper::jobs
