#pragma once

#include "core/tuning/target.h"
#include "simulator/machine.h"

/// Runs kernels and plans on the simulator. Each throws RunError for a program that faults.
namespace temper::npu {

/// Under the checks for hazards and capacity, but for timing only.
sim::Report timingOf(const sim::Hardware& hardware, const sim::Program& program, int mostSpans = 1);

/// Of all the programs of a kernel at its usual limits.
sim::Cycles usualCyclesOf(const sim::Hardware& hardware, const Kernel& kernel, const Schedule& schedule);

/// Whether the host does a step, in no simulated time: it converts the model's inputs to 16 bits as it uploads them.
bool isHostsWork(const Plan& plan, const Step& step);

/// It runs in functional simulation.
std::unique_ptr<KernelRunner> makeKernelRunner(const sim::Hardware& hardware, const Kernel& kernel,
                                               const Schedule& schedule, std::span<const Tensor> arguments);

/// Its `run` needs no weights or inputs, since it only times: each distinct kernel once, and the steps one after the
/// other. Its `outputs` runs every step in functional simulation.
std::unique_ptr<PlanRunner> makePlanRunner(const sim::Hardware& hardware, const Plan& plan,
                                           std::span<const Schedule> schedules);

}  // namespace temper::npu
