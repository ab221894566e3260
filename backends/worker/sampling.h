#pragma once

#include "core/tuning/measurer.h"
#include "core/tuning/target.h"

namespace temper::worker {

/// Times a kernel that has run once already, in `firstMs`. With an anchor the two take turns, so that a slow spell of
/// the machine falls on both. The nearer the candidate is to the best, the more samples it gets.
Timed sample(KernelRunner& runner, KernelRunner* anchor, const Candidate& candidate, double firstMs);

/// About how long sampling takes for a finalist of this speed.
double finalistSeconds(double ms);
/// And for a default schedule, with its checked run.
double defaultTrialSeconds(double ms);

}  // namespace temper::worker
