#pragma once

#include "backends/npu/step_programs.h"
#include "core/kernel/plan.h"
#include "core/tuning/trace.h"
#include "simulator/program.h"

namespace temper::npu {

/// Times each distinct program once, and lays the plan's steps end to end, at their usual limits.
Trace traceOf(const sim::Hardware& hardware, const Plan& plan, StepPrograms& programs);

}  // namespace temper::npu
