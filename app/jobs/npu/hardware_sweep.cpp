#include "app/jobs/npu/hardware_sweep.h"

#include <cmath>

#include "app/jobs/target_connection.h"
#include "backends/targets.h"
#include "backends/worker/remote_plan.h"
#include "core/tuning/json.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {

void sweep(const Setup& setup, const HardwareSweep& plan, const Control& control,
           const std::function<void(const SweepPoint&)>& found) {
  if (plan.values.empty() || plan.values.size() > kMostSweepValues) {
    throw InputError("a sweep has from 1 to {} values, not {}", kMostSweepValues, plan.values.size());
  }
  control.report({});
  const Model model = load(setup);
  for (double done = 0; const double value : plan.values) {
    control.report({.phase = Phase::Running, .fraction = done++ / static_cast<double>(plan.values.size())});
    if (control.stop.stop_requested()) throw Interrupted();
    nlohmann::json description = plan.description;
    description[nlohmann::json::json_pointer(plan.key)] = value;
    SweepPoint point{.value = value};
    try {
      TargetConnection connection({.target = TargetName(Backend::Npu, dumpJson(description))}, control.stop);
      const ChosenSchedules chosen = chooseSchedules(plan.schedules, nullptr, model.plan, connection);
      const Trace trace = worker::RemotePlan(connection.worker(), 0, model.plan, chosen.schedules).run();
      point.ms = msOf(trace);
      point.activity = trace.simulation.value().total();
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      point.failure = error.what();
    }
    found(point);
  }
}

}  // namespace temper::jobs
