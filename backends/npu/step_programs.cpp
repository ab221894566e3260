#include "backends/npu/step_programs.h"

#include "backends/npu/fallback.h"

namespace temper::npu {

std::vector<sim::Program> programsOf(const Kernel& kernel, const LimitValues& limits, const Schedule& schedule,
                                     const sim::Hardware& hardware) {
  std::vector<sim::Program> programs;
  for (const Kernel& piece : specialised(kernel, limits)) programs.push_back(timedProgramOf(piece, schedule, hardware));
  return programs;
}

const std::vector<sim::Program>& StepPrograms::of(const Step& step, const LimitReader& read) {
  const Kernel& kernel = plan_.kernels[step.kernel].kernel;
  const std::pair key(step.kernel, limitsIn(kernel, [&](int argument) {
                        return read ? read(step.buffers[argument]) : plan_.buffers[step.buffers[argument]].usual;
                      }));
  if (!known_.contains(key)) known_[key] = programsOf(kernel, key.second, schedules_[step.kernel], hardware_);
  return known_.at(key);
}

}  // namespace temper::npu
