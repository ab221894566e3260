#include "app/jobs/tune.h"

#include <cmath>

#include "app/jobs/sitting.h"
#include "core/kernel/text.h"
#include "search/strategy.h"

namespace temper::jobs {
namespace {

bool hasLimit(const Budget& budget) { return budget.trials || budget.seconds; }

void checkBudget(const Budget& budget) {
  if (budget.trials && *budget.trials < 1) throw InputError("a budget needs at least 1 trial, not {}", *budget.trials);
  if (budget.seconds && !(*budget.seconds > 0 && std::isfinite(*budget.seconds))) {
    throw InputError("a budget needs more than 0 seconds, not {}", *budget.seconds);
  }
}

/// Spells out every default, so that the run still replays when a later version has other ones.
SearchSettings completed(SearchSettings settings) {
  checkBudget(settings.budget);
  for (const auto& [name, value] : parseOptions(strategyNamed(settings.strategy).options, settings.options)) {
    settings.options[name] = textOf(value);
  }
  return settings;
}

std::vector<std::vector<Schedule>> hintsFor(const Project& project, const Plan& plan, std::span<const Space> spaces,
                                            const Device& device) {
  std::vector<std::vector<Schedule>> hints(spaces.size());
  for (size_t kernel = 0; kernel < spaces.size(); ++kernel) {
    const std::optional<BestSchedule> best = project.bestSchedule(canonicalText(plan.kernels[kernel].kernel), device);
    if (!best) continue;
    if (const std::optional<Schedule> hint = spaces[kernel].adopt(best->schedule)) hints[kernel].push_back(*hint);
  }
  return hints;
}

void checkSameMachine(const RunRecord& run, const Machine& now) {
  const Device& then = run.machine.device;
  if (then.name != now.device.name || then.isa != now.device.isa || then.threads != now.device.threads) {
    throw InputError("run {} was measured on {} ({}), and this is {} ({}). Give its --worker, or tune again.", run.id,
                     then.name, then.isa, now.device.name, now.device.isa);
  }
}

}  // namespace

RunId tune(const Setup& setup, const SearchSettings& settings, const Control& control) {
  SearchSettings chosen = completed(settings);
  forgetPeakMemory();
  control.report({});
  const Model model = load(setup);
  Site site(setup, control.stop);
  const std::vector<Space> spaces = site.spacesOf(model.plan.kernels);
  if (!hasLimit(chosen.budget)) {
    chosen.budget = {.trials = kDefaultTrialsPerKernel * std::max<int64_t>(std::ssize(spaces), 1),
                     .seconds = kDefaultSeconds};
  }

  Project project(setup.project);
  const RunId run = project.addRun(project.addModel(setup.workload, model), site.machine(), chosen, defaultsOf(spaces),
                                   hintsFor(project, model.plan, spaces, site.machine().device));
  Sitting(project, run, model, spaces, site, control).work();
  return run;
}

void resume(const Setup& setup, RunId run, const Budget& budget, const Control& control) {
  checkBudget(budget);
  Project project(setup.project, Project::Missing::Refuse);
  const RunRecord record = project.run(run);
  if (record.status == RunStatus::Done && !hasLimit(budget)) return;

  forgetPeakMemory();
  control.report({.run = run, .trials = record.trials, .failed = record.failed});
  const ModelRecord stored = project.model(record.model);
  Setup own = setup;
  own.workload = stored.workload();
  own.precision = stored.precision;
  own.target = record.machine.target;
  own.threads = record.machine.device.threads;
  const Model model = load(own);
  if (fingerprintOf(model) != stored.fingerprint) {
    throw InputError("{}: its kernels are no longer those of run {}. Put the old file back, or tune again.",
                     stored.source, run);
  }
  Site site(own, control.stop);
  checkSameMachine(record, site.machine());
  const std::vector<Space> spaces = site.spacesOf(model.plan.kernels);
  const bool sameDefaults =
      std::ranges::equal(project.results(run), spaces, {}, &KernelResult::defaults, &Space::defaults);
  if (record.machine.generatorVersion != site.machine().generatorVersion || !sameDefaults) {
    throw InputError("run {} timed another version's code, so it cannot be continued. Tune again.", run);
  }

  project.claimRun(run, hasLimit(budget) ? budget : record.settings.budget);
  Sitting(project, run, model, spaces, site, control).work();
}

}  // namespace temper::jobs
