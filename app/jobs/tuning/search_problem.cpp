#include "app/jobs/tuning/search_problem.h"

#include "app/jobs/npu/explore.h"
#include "backends/recorded/recorded_space.h"

namespace temper::jobs {
namespace {

/// It did when it was tuned, with these very dimensions.
void requireThatItLoads(Setup setup) {
  // Data that is gone is not the model's fault.
  setup.workload.data.reset();
  try {
    load(setup);
  } catch (const InputError& error) {
    throw InputError("the model has changed since it was tuned. Put the old file back, or tune again.\n{}",
                     error.what());
  }
}

}  // namespace

std::unique_ptr<SearchProblem> problemFor(const Setup& setup, const Control& control) {
  if (setup.userKernel) return userProblem(setup, control);
  if (recorded::isRecordedSpace(setup.workload.source)) return recordedProblem(setup, control);
  Goal ofPrecision = setup.goal;
  ofPrecision.limits.erase(kBytesFigure);
  if (!ofPrecision.isPlain() && setup.precision != kMixedPrecision)
    throw InputError("--max-kl, --max-error and --objective are for --precision mixed");
  return setup.searchesPlans() ? planProblem(setup, control) : modelProblem(setup, control);
}

Setup setupOf(Setup setup, const ModelRecord& model, const TargetName& target, int threads) {
  setup.planOf = model.id;
  setup.searchesFusion = model.planSpace;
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
  return setup;
}

void requireFingerprint(const ModelRecord& model, const std::string& now) {
  if (now == model.fingerprint) return;
  if (model.userKernel())
    throw InputError("{}: its name, knobs, default or restrictions are not those of this run. Start a new search.",
                     model.name);
  throw InputError("{}: its {} are no longer those that were tuned. Put the old file back, or tune again.",
                   model.source, model.recorded() ? "rows" : "kernels");
}

void requireSameMachine(const RunRecord& run, const Machine& now) {
  const Device& then = run.machine.device;
  const bool simulated = then.timing == Timing::Simulated;
  if ((then.name != now.device.name && !simulated) || then.isa != now.device.isa ||
      then.threads != now.device.threads) {
    if (simulated) {
      throw InputError("{} has changed since run {}. Put the old description back, or tune again.",
                       run.machine.target.text(), run.id);
    }
    throw InputError(
        "run {} was measured on {} ({}), and this is {} ({}). Name its worker with --worker, or tune again.", run.id,
        then.name, then.isa, now.device.name, now.device.isa);
  }
  if (run.machine.generatorVersion != now.generatorVersion) refuseOtherVersion(run);
}

void refuseOtherVersion(const RunRecord& run) {
  throw InputError("run {} timed another version's code, so it cannot be continued. Tune again.", run.id);
}

std::unique_ptr<SearchProblem> problemFor(Setup setup, const ModelRecord& model, const TargetName& target, int threads,
                                          const Control& control) {
  if (setup.userKernel && !model.userKernel())
    throw InputError("{} was not searched with a Python function", model.name);
  setup = setupOf(setup, model, target, threads);
  std::unique_ptr<SearchProblem> problem;
  try {
    problem = model.designSpace()  ? designProblem(setup, explorationOf(model), control)
              : model.recorded()   ? recordedProblem(setup, control)
              : model.userKernel() ? userProblem(setup, control)
                                   : problemFor(setup, control);
  } catch (const InputError&) {
    if (model.hasCode()) requireThatItLoads(setup);
    throw;
  }
  requireFingerprint(model, problem->fingerprint());
  return problem;
}

}  // namespace temper::jobs
