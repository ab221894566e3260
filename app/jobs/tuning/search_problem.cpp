#include "app/jobs/tuning/search_problem.h"

#include "backends/recorded/recorded_space.h"

namespace temper::jobs {
namespace {

/// It did when it was tuned, with these very dimensions.
void requireThatItLoads(const Setup& setup) {
  try {
    load(setup);
  } catch (const InputError& error) {
    throw InputError("the model has changed since it was tuned. Put the old file back, or tune again.\n{}",
                     error.what());
  }
}

}  // namespace

std::unique_ptr<SearchProblem> problemFor(const Setup& setup, const Control& control) {
  return recorded::isRecordedSpace(setup.workload.source) ? recordedProblem(setup, control)
                                                          : modelProblem(setup, control);
}

std::unique_ptr<SearchProblem> problemFor(Setup setup, const ModelRecord& model, const TargetName& target, int threads,
                                          const Control& control) {
  setup.workload = model.workload();
  setup.precision = model.precision;
  setup.target = target;
  setup.threads = setup.cores = threads;
  if (std::error_code ignored; model.source.starts_with('/') && !std::filesystem::exists(model.source, ignored)) {
    throw InputError(
        "{}: this file was tuned, and is no longer there. Put it back, or a link to it, to go on. The run and its "
        "schedules are kept, and tuning the file where it is now starts from them.",
        model.source);
  }
  std::unique_ptr<SearchProblem> problem;
  try {
    problem = model.recorded() ? recordedProblem(setup, control) : modelProblem(setup, control);
  } catch (const InputError&) {
    if (!model.recorded()) requireThatItLoads(setup);
    throw;
  }
  if (problem->fingerprint() != model.fingerprint) {
    throw InputError("{}: its {} are no longer those that were tuned. Put the old file back, or tune again.",
                     model.source, model.recorded() ? "rows" : "kernels");
  }
  return problem;
}

}  // namespace temper::jobs
