#pragma once

#include "backends/worker/remote_plan.h"
#include "core/project/records.h"

namespace temper::jobs {

class EvaluationPolicy;

/// Times a ranged model at sizes across its ranges, one dimension at a time with the others at their lowest. A
/// generator's prefill and decode are timed at several lengths of its cache. Nothing for fixed shapes. It overwrites
/// the plan's inputs and outputs, and ends early if the worker's time runs out.
std::vector<SizeTiming> timeAcrossSizes(worker::RemotePlan& plan, const Model& model, const EvaluationPolicy& policy);

}  // namespace temper::jobs
