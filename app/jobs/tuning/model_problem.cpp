#include "app/jobs/evaluation/policy.h"
#include "app/jobs/schedule_choice.h"
#include "app/jobs/tuning/hints.h"
#include "app/jobs/tuning/search_problem.h"
#include "app/jobs/tuning/tunable_kernel.h"
#include "app/jobs/tuning/tune.h"
#include "app/jobs/tuning/tuning_run.h"

namespace temper::jobs {
namespace {

/// Each run has workers of its own, so that none finds another's work done or is charged for its memory.
class ModelProblem final : public SearchProblem {
public:
  ModelProblem(const Setup& setup, const Control& control)
      : setup_(setup), control_(control), model_(load(setup)), connection_(connect()) {}

  ModelId addTo(Project& project) const override { return project.addModel(setup_.workload, model_); }
  std::string fingerprint() const override { return fingerprintOf(model_); }

  RunId start(Project& project, SearchSettings settings, const std::optional<ComparisonSlot>& comparisonSlot) override {
    if (comparisonSlot && !commonRoofline_) measureCommonRoofline();
    const std::unique_ptr<TargetConnection> own = takeConnection();
    const std::vector<Space> spaces = own->spacesOf(model_.plan);
    if (!settings.budget.hasLimit()) {
      settings.budget = defaultBudget(settings.kernel.empty() ? std::ssize(spaces) : 1);
      settings.budget.automatic = !comparisonSlot && settings.kernel.empty();
    }
    std::vector<std::vector<Hint>> hints(spaces.size());
    for (size_t kernel = 0; kernel < spaces.size(); ++kernel) {
      if (settings.reuse)
        hints[kernel] = hintsFor(project, model_.plan.kernels[kernel].kernel, spaces[kernel], own->machine().device);
      for (const Schedule& preset : spaces[kernel].otherPresets()) {
        if (std::ranges::count(hints[kernel], preset, &Hint::schedule) == 0)
          hints[kernel].push_back({preset, "another algorithm's default"});
      }
    }
    if (!settings.kernel.empty()) {
      const int only = kernelNamed(model_, settings.kernel);
      if (const auto why = settings.start.empty() ? std::nullopt : spaces[only].whyIllegal(settings.start)) {
        throw InputError("{} cannot have {}: {}.", settings.kernel, textOf(settings.start), *why);
      }
      if (!settings.start.empty()) hints[only].insert(hints[only].begin(), {settings.start, "chosen by hand"});
      // The others' defaults and hints give the whole model a time, and take nothing from the kernel's budget.
      for (int other = 0; other < std::ssize(spaces) && settings.budget.trials; ++other) {
        const auto isNew = [&](const Hint& hint) { return hint.schedule != spaces[other].defaults; };
        if (other != only && model_.plan.kernels[other].kernel.family != Family::Fallback)
          *settings.budget.trials += 1 + std::ranges::count_if(hints[other], isNew);
      }
    }
    if (!comparisonSlot) notePins(project, model_.plan, own->machine().device, control_);
    if (!comparisonSlot) noteRouting(model_.plan, own->policy(), control_);
    const RunId run =
        project.addRun(addTo(project), own->machine(), settings, defaultsOf(spaces), hints, comparisonSlot);
    if (comparisonSlot) project.setReferences(run, *commonRoofline_);
    carryOutRun(project, run, setup_, model_, spaces, *own, control_);
    return run;
  }

  void resume(Project& project, const RunRecord& run, const Budget& budget) override {
    const std::unique_ptr<TargetConnection> own = takeConnection();
    requireSameMachine(run, own->machine());
    const std::vector<Space> spaces = own->spacesOf(model_.plan);
    const bool sameDefaults =
        std::ranges::equal(project.results(run.id), spaces, {}, &KernelResult::defaults, &Space::defaults);
    if (!sameDefaults) refuseOtherVersion(run);
    if (run.seeded != model_.seeded) project.addModel(setup_.workload, model_);
    project.claimRun(run.id, budget);
    carryOutRun(project, run.id, setup_, model_, spaces, *own, control_);
  }

private:
  std::unique_ptr<TargetConnection> connect() const {
    auto connection = std::make_unique<TargetConnection>(setup_, control_.stop);
    connection->startOtherWorkers(control_);
    return connection;
  }

  std::unique_ptr<TargetConnection> takeConnection() { return connection_ ? std::move(connection_) : connect(); }

  /// Measured apart, so that no run of a comparison is charged its time or its memory. Those runs time no library.
  void measureCommonRoofline() {
    commonRoofline_ = takeConnection()->referencesFor(model_.plan);
    commonRoofline_->library.clear();
  }

  Setup setup_;
  const Control& control_;
  Model model_;
  std::unique_ptr<TargetConnection>
      connection_;  ///< It starts at once, so that a bad target leaves nothing in the project.
  std::optional<References> commonRoofline_;
};

}  // namespace

std::unique_ptr<SearchProblem> modelProblem(const Setup& setup, const Control& control) {
  return std::make_unique<ModelProblem>(setup, control);
}

}  // namespace temper::jobs
