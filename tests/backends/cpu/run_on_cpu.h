#pragma once

#include "backends/cpu/cpu_target.h"
#include "core/graph/interpreter.h"
#include "core/passes/pipeline.h"

namespace temper::test {

/// In this process, on two threads, under the default schedules.
inline std::unique_ptr<PlanRunner> loadOnCpu(const Graph& graph, const Plan& plan, const std::string& isa = "") {
  const auto target = cpu::makeTarget(isa);
  const Device device = target->localDevice(2);
  std::vector<Schedule> schedules;
  for (const PlannedKernel& planned : plan.kernels) {
    schedules.push_back(planned.kernel.family == Family::Fallback ? Schedule{}
                                                                  : target->space(planned.kernel, device).defaults);
  }
  auto runner = target->load(plan, schedules, device);
  for (int index = 0; index < std::ssize(plan.buffers); ++index) {
    const Buffer& buffer = plan.buffers[index];
    if (buffer.constant) runner->setWeight(index, evaluate(graph, std::vector{buffer.node})[0]);
  }
  return runner;
}

inline std::vector<Tensor> runOnCpu(const Graph& graph, const std::vector<Tensor>& inputs,
                                    Precision precision = Precision::Own, const std::string& isa = "") {
  const Lowered lowered = lower(graph, precision);
  const auto runner = loadOnCpu(lowered.graph, lowered.plan, isa);
  runner->setInputs(inputs);
  runner->run();
  return runner->outputs();
}

}  // namespace temper::test
