#include "backends/npu/step_programs.h"

#include "backends/npu/fallback.h"
#include "backends/npu/runners.h"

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

const sim::Report& StepPrograms::reportOf(const sim::Program& program) {
  constexpr int64_t kSpansOfUnit = 4096;
  const int64_t mostSpans = std::max<int64_t>(kSpansOfUnit / (std::ssize(plan_.steps) * hardware_.cores), 2);
  if (!reports_.contains(&program)) reports_[&program] = timingOf(hardware_, program, static_cast<int>(mostSpans));
  return reports_.at(&program);
}

}  // namespace temper::npu
