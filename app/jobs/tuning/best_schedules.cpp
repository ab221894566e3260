#include "app/jobs/tuning/best_schedules.h"

#include <algorithm>

#include "backends/worker/worker.h"

namespace temper::jobs {

void storeBestSchedule(Project& project, const RunRecord& run, int kernel, const KernelResult& result,
                       const Space& space, std::span<const Trial> trials, const EvaluationPolicy& policy,
                       Measurer& measurer) {
  const Machine& machine = run.machine;
  const std::optional<BestSchedule> known = project.bestSchedule(result.kernel.text, machine.device);
  const std::optional<Schedule> other = known ? space.adopt(known->schedule) : std::nullopt;
  if (other && std::ranges::count(trials, *other, &Trial::schedule) == 0) {
    if (result.isDefault()) return;
    std::optional<double> otherMs;
    try {
      otherMs = msOf(measurer.measure(policy.comparing(kernel, *other, result.defaultMs)));
    } catch (const worker::OutOfTime&) {
      otherMs = known->ms;
    }
    if (otherMs && otherMs <= result.bestMs) return;
  }
  std::optional<BestSchedule> best;
  if (!result.isDefault()) best = {result.schedule, result.bestMs.value(), machine.generatorVersion};
  if (best || known) project.setBestSchedule(result.kernel.text, machine.device, run.id, best);
}

}  // namespace temper::jobs
