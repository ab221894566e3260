#include "app/jobs/run/profile.h"

#include "app/jobs/evaluation/latency_samples.h"
#include "app/jobs/evaluation/policy.h"
#include "app/jobs/evaluation/size_timings.h"
#include "app/jobs/memory_check.h"
#include "app/jobs/schedule_choice.h"
#include "app/jobs/target_connection.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {

ProfileId profile(const Setup& setup, ScheduleSet schedules, int repeat, const Control& control) {
  if (repeat < 1) throw InputError("a profile needs at least 1 pass, not {}", repeat);
  control.report({});
  const Model model = load(withPlanFor(schedules, setup));
  TargetConnection connection(setup, control.stop);
  const EvaluationPolicy& policy = connection.policy();
  refuseShortage(model, policy.shortageToTime(connection.worker(), model.plan, 1));
  std::optional<Project> project;
  if (schedules == ScheduleSet::Best) project.emplace(setup.project);
  const ChosenSchedules chosen = chooseSchedules(schedules, project ? &*project : nullptr, model.plan, connection);
  if (project) notePins(*project, model.plan, connection.machine().device, control);
  if (!project) project.emplace(setup.project);
  control.report({.phase = Phase::Running, .fraction = 0});
  worker::RemotePlan plan = policy.loadToTime(connection.worker(), model, {&chosen.schedules, 1}, {}).front();
  repeat = policy.usefulPasses(repeat);

  LatencySamples passes(model.plan);
  const Stopwatch clock;
  for (int done = 1; done <= repeat; ++done) {
    passes.add(plan.run());
    control.report({.phase = Phase::Running,
                    .fraction = static_cast<double>(done) / repeat,
                    .secondsLeft = clock.seconds() / done * (repeat - done)});
  }
  ProfileRecord record = passes.summary(plan.bytes());
  record.disturbed = policy.canBeDisturbed() && passes.waitedForCores(connection.machine().device);
  if (record.disturbed)
    control.note("other programs kept the cores busy, so these times are too long. Profile again on an idle machine.");
  record.sizes = timeAcrossSizes(plan, model, policy);
  noteRouting(model.plan, policy, control);
  record.model = project->addModel(setup.workload, model);
  record.machine = connection.machine();
  record.schedules = chosen.kind;
  record.kernelSchedules = chosen.schedules;
  record.roofline = connection.referencesFor(model.plan).roofline;
  return project->addProfile(record);
}

}  // namespace temper::jobs
