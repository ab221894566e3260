#include "app/jobs/tuning/tune.h"

#include <cmath>

#include "app/jobs/tuning/manual_tuner.h"
#include "app/jobs/tuning/search_problem.h"
#include "search/strategy.h"

namespace temper::jobs {
namespace {

void checkBudget(const Budget& budget) {
  for (const std::optional<int64_t> trials : {budget.trials, budget.converge}) {
    if (trials && *trials < 1) throw InputError("a budget needs at least 1 trial, not {}", *trials);
  }
  if (budget.seconds && !(*budget.seconds > 0 && std::isfinite(*budget.seconds))) {
    throw InputError("a budget needs more than 0 seconds, not {}", *budget.seconds);
  }
}

bool isSpent(const Budget& budget, const RunRecord& run) {
  return (budget.trials && *budget.trials <= run.trials) || (budget.seconds && *budget.seconds <= run.seconds);
}

}  // namespace

Budget defaultBudget(int64_t kernels) {
  return {.trials = kDefaultTrialsPerKernel * std::max<int64_t>(kernels, 1), .seconds = kDefaultSeconds};
}

Budget extended(const RunRecord& run, Budget more) {
  if (more.trials) *more.trials += run.trials;
  if (more.seconds) *more.seconds += run.seconds;
  if (more.converge) *more.converge += run.settings.budget.converge.value_or(0);
  return more;
}

SearchSettings completed(SearchSettings settings) {
  checkBudget(settings.budget);
  for (const auto& [name, value] : parseOptions(strategyNamed(settings.strategy).options, settings.options)) {
    settings.options[name] = textOf(value);
  }
  return settings;
}

RunId tune(const Setup& setup, const SearchSettings& settings, const Control& control) {
  const SearchSettings chosen = completed(settings);
  control.report({});
  if ((!setup.goal.isPlain() || setup.searchesFusion) && !settings.kernel.empty())
    throw InputError(
        "--fusion, --max-kl, --max-error and --objective are for a whole model, and --kernel tunes one kernel");
  const std::unique_ptr<SearchProblem> problem =
      settings.kernel.empty() ? problemFor(setup, control) : modelProblem(setup, control);
  Project project(setup.project);
  return problem->start(project, chosen, std::nullopt);
}

void resume(const Setup& setup, RunId run, const Budget& budget, const Control& control) {
  checkBudget(budget);
  Project project(setup.project, Project::Missing::Refuse);
  const RunRecord record = project.run(run);
  if (record.settings.strategy == kByHand)
    throw InputError("run {} holds schedules that were chosen by hand, so there is no search to continue.", run);
  if (record.comparisonSlot && budget.hasLimit()) {
    throw InputError(
        "run {} is part of comparison {}, whose runs all keep one budget. Compare again with a larger one.", run,
        record.comparisonSlot->comparison);
  }
  if (record.status == RunStatus::Done && !budget.hasLimit()) return;
  if (record.status == RunStatus::Done && isSpent(budget, record)) {
    return control.note(fmt::format("run {} has already spent this budget. Give it a larger one.", run));
  }

  control.report({.run = run, .trials = record.trials, .failed = record.failed});
  ModelRecord model = project.model(record.model);
  model.data = record.data;
  problemFor(setup, model, record.machine.target, record.machine.device.threads, control)
      ->resume(project, record, budget.hasLimit() ? budget : record.settings.budget);
}

}  // namespace temper::jobs
