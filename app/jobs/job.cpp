#include "app/jobs/job.h"

#include "app/jobs/tuning/search_problem.h"
#include "backends/recorded/recorded_space.h"
#include "backends/targets.h"
#include "core/graph/lookups.h"
#include "core/import/messages.h"
#include "core/passes/limits.h"
#include "core/support/error.h"
#include "core/tuning/capabilities.h"

namespace temper::jobs {

namespace {

PlanOptions planOptionsFor(const Setup& setup, const Model& model) {
  if (setup.planOf == kDefaultPlan) return {};
  if (setup.planOf == kVendorPlan)
    return {.bf16Activations = (setup.precision.empty() ? model.ownPrecision : setup.precision) == "bf16"};
  if (setup.planOf) {
    PlanOptions options = Project(setup.project, Project::Missing::Refuse).planOptions(*setup.planOf);
    if (!options.weights.empty()) requireWeights(setup.workload, model, options.weights);
    return options;
  }
  if (std::error_code ignored; exists(setup.project, ignored)) {
    const Project project(setup.project);
    const std::string& precision = setup.precision.empty() ? model.ownPrecision : setup.precision;
    const std::optional<ChosenPlan> chosen =
        project.hasChosenPlans(precision)
            ? project.chosenPlan(weightsDigestOf(setup.workload, model), precision, lastingName(setup.target))
            : std::nullopt;
    if (chosen) return project.planOptions(chosen->model);
  }
  // The passes refuse a training step in it.
  if (setup.precision != kMixedPrecision || model.forward) return {};
  throw InputError(
      "{}: the project has no mixed precision for these weights. `temper tune --precision mixed` finds one, on the "
      "whole model.",
      model.name);
}

}  // namespace

Setup withPlanFor(ScheduleSet schedules, Setup setup) {
  if (schedules != ScheduleSet::Best && setup.precision != kMixedPrecision)
    setup.planOf = schedules == ScheduleSet::VendorLike ? kVendorPlan : kDefaultPlan;
  return setup;
}

int Setup::width() const { return isNpu(target) ? cores : threads; }

Model importFor(const Setup& setup, const std::optional<std::filesystem::path>& sample) {
  if (recorded::isRecordedSpace(setup.workload.source)) {
    throw InputError("{}: this is a recorded space, which has no code to run. It serves inspect, tune and compare.",
                     setup.workload.source);
  }
  Workload workload = setup.workload;
  const std::unique_ptr<Target> npu = isNpu(setup.target) ? makeTarget(setup.target) : nullptr;
  const Simulator* simulator = npu ? capabilityOf<Simulator>(*npu) : nullptr;
  if (std::optional<Pruning>& pruning = workload.variant.pruning; pruning && pruning->group == 0 && pruning->depth == 0)
    std::tie(pruning->depth, pruning->width) = simulator ? simulator->arraySize() : std::pair<int64_t, int64_t>(1, 1);
  Model model = importModel(workload, sample);
  model.needsContents = simulator != nullptr;
  model.needsZeros = simulator && simulator->usesZeros();
  const auto where = [&] { return sample.value_or(setup.workload.data.value_or(setup.workload.source)).string(); };
  if (!model.inputs.empty()) within(where, [&] { checkLookups(model.graph, model.inputs); });
  return model;
}

Model load(const Setup& setup, const std::optional<std::filesystem::path>& sample) {
  Model model = importFor(setup, sample);
  const PlanOptions options = planOptionsFor(setup, model);
  return lowerImported(setup.workload, std::move(model), setup.precision, options);
}

void requireWeights(const Workload& workload, const Model& model, const std::string& digest) {
  if (weightsDigestOf(workload, model) != digest)
    throw InputError("{}: its weights have changed since its plans were searched. Start a new search.", model.name);
}

ModelId open(const Setup& setup, const Control& control) {
  if (recorded::isRecordedSpace(setup.workload.source) || setup.searchesPlans()) {
    const std::unique_ptr<SearchProblem> problem = problemFor(setup, control);
    Project project(setup.project);
    return problem->addTo(project);
  }
  const Model model = load(setup);
  if (control.stop.stop_requested()) throw Interrupted();
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
