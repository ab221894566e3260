#include "app/jobs/npu/simulate.h"

#include <cmath>

#include "app/jobs/target_connection.h"
#include "backends/npu/serving.h"
#include "backends/targets.h"
#include "core/import/messages.h"
#include "core/support/stopwatch.h"
#include "core/tuning/json.h"
#include "core/tuning/significance.h"

namespace temper::jobs {

double TenantResult::meanMs() const { return sampleOf(latenciesMs).mean; }

double TenantResult::percentileMs(double share) const {
  constexpr double kRounding = 1e-9;
  const auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(latenciesMs.size()) - kRounding));
  return latenciesMs.at(std::max<size_t>(rank, 1) - 1);
}

#ifdef TEMPER_HAS_NPU

Simulated simulate(const Setup& setup, const std::filesystem::path& file, ScheduleSet schedules,
                   const Control& control) {
  control.report({});
  Simulated result{.scenario = npu::readScenario(file)};
  const npu::Scenario& scenario = result.scenario;
  std::optional<Project> project;
  if (std::error_code ignored; exists(setup.project, ignored)) project.emplace(setup.project);

  std::vector<npu::Deployment> deployments;
  for (const npu::Tenant& tenant : scenario.tenants) {
    const Setup own{.workload = tenant.workload,
                    .precision = tenant.precision,
                    .target = TargetName(Backend::Npu, dumpJson(scenario.description)),
                    .cores = tenant.cores,
                    .planOf = kDefaultPlan};
    const auto where = [&] { return fmt::format("{}: tenant {}", file.string(), inQuotes(tenant.name)); };
    const Model model = within(where, [&] { return load(own); });
    TargetConnection connection(own, control.stop);
    const ChosenSchedules chosen = within(
        where, [&] { return chooseSchedules(schedules, project ? &*project : nullptr, model.plan, connection); });
    if (project && schedules == ScheduleSet::Best) notePins(*project, model.plan, connection.machine().device, control);
    deployments.push_back({model.plan, chosen.schedules});
    result.hardware = connection.machine().device.name;
    result.tenants.push_back(
        {model.name, model.precision, model.dimensions, model.seeded, model.plan.fallbackNodes, chosen.kind});
  }

  constexpr double kReportSeconds = 0.1;
  const Stopwatch clock;
  double reportedAt = 0;
  const std::vector<npu::Service> services = npu::serve(scenario, deployments, [&](double done) {
    if (control.stop.stop_requested()) throw Interrupted();
    if (done == 0 || clock.seconds() < reportedAt + kReportSeconds) return;
    reportedAt = clock.seconds();
    control.report({.phase = Phase::Running, .fraction = done, .secondsLeft = reportedAt / done * (1 - done)});
  });
  for (size_t index = 0; index < services.size(); ++index) {
    const auto& [aloneMs, latenciesMs, endMs] = services[index];
    TenantResult& tenant = result.tenants[index];
    tenant.aloneMs = aloneMs;
    tenant.latenciesMs = latenciesMs;
    std::ranges::sort(tenant.latenciesMs);
    tenant.perSecond = 1e3 * static_cast<double>(latenciesMs.size()) / endMs;
    result.endMs = std::max(result.endMs, endMs);
  }
  return result;
}

#else

Simulated simulate(const Setup& /*setup*/, const std::filesystem::path& /*file*/, ScheduleSet /*schedules*/,
                   const Control& /*control*/) {
  throw InputError("this Temper was built without the NPU target. Build it with -DTEMPER_NPU=ON.");
}

#endif

}  // namespace temper::jobs
