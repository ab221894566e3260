#include "app/jobs/job.h"

#include "app/jobs/tuning/search_problem.h"
#include "backends/recorded/recorded_space.h"
#include "backends/targets.h"
#include "core/graph/lookups.h"
#include "core/import/messages.h"
#include "core/passes/limits.h"
#include "core/support/error.h"

namespace temper::jobs {

bool hasRunTimeForms(const TargetName& target) { return target.backend() != Backend::Cuda; }

int Setup::width() const { return isNpu(target) ? cores : threads; }

Model load(const Setup& setup, const std::optional<std::filesystem::path>& sample) {
  if (recorded::isRecordedSpace(setup.workload.source)) {
    throw InputError("{}: this is a recorded space, which has no code to run. It serves inspect, tune and compare.",
                     setup.workload.source);
  }
  Workload workload = setup.workload;
  workload.plain = !hasRunTimeForms(setup.target);
  Model model = loadModel(workload, sample, setup.precision);
  if (workload.plain && needsRunTimeForms(model.plan)) {
    throw InputError(
        "{}: the CUDA target has no ranges, KV cache, experts or block-quantised weights yet. Use fixed shapes and "
        "another precision, or --target cpu.",
        model.name);
  }
  const auto where = [&] { return sample.value_or(setup.workload.data.value_or("")).string(); };
  if (!model.inputs.empty()) within(where, [&] { checkLookups(model.graph, model.inputs); });
  return model;
}

ModelId open(const Setup& setup, const Control& control) {
  if (recorded::isRecordedSpace(setup.workload.source)) {
    const std::unique_ptr<SearchProblem> problem = recordedProblem(setup, control);
    Project project(setup.project);
    return problem->addTo(project);
  }
  const Model model = load(setup);
  if (control.stop.stop_requested()) throw Interrupted();
  return Project(setup.project).addModel(setup.workload, model);
}

}  // namespace temper::jobs
