#include "app/jobs/tuning/search_loop.h"
#include "app/jobs/tuning/search_problem.h"
#include "app/jobs/tuning/tune.h"
#include "backends/recorded/recorded_space.h"

namespace temper::jobs {
namespace {

/// Its clock counts only the strategy's time.
void replayRun(Project& project, RunId run, recorded::RecordedSpace& recording, const Control& control) {
  RunRecorder recorder(project, run, control, {.batchSeconds = 0.25});
  recorder.record([&] {
    std::optional<Session> session;
    recorder.offTheClock([&] {
      recorder.beginSearch();
      session.emplace(std::vector<Task>{{.space = recording.space()}}, recorder.run().settings);
      for (const Trial& trial : project.trials(run)) session->replay(trial);
    });
    runSearch(*session, recording, recorder);
    std::optional<double> bestMs;
    recorder.offTheClock([&] {
      const std::vector<KernelResult> results = project.results(run);
      bestMs = results.front().bestMs;
      if (bestMs) project.conclude(run, results, Confirmation{.tunedMs = *bestMs});
    });
    return bestMs ? "" : "No trial worked. Give it a larger budget.";
  });
}

class RecordedProblem final : public SearchProblem {
public:
  RecordedProblem(const std::string& source, const Control& control)
      : source_(source), control_(control), recording_(source) {
    for (const std::string& note : recording_.notes()) control.note(fmt::format("{}: {}", source, note));
  }

  ModelId addTo(Project& project) const override {
    return project.addRecordedSpace(source_, recording_.name(), recording_.fingerprint());
  }
  std::string fingerprint() const override { return recording_.fingerprint(); }
  std::optional<double> optimumMs() const override { return recording_.optimumMs(); }

  RunId start(Project& project, SearchSettings settings, const std::optional<ComparisonSlot>& comparisonSlot) override {
    if (!settings.budget.hasLimit()) settings.budget = defaultBudget(1);
    settings.reuse = false;
    const Machine machine{.target = TargetName(Backend::Recorded),
                          .device = {.name = recording_.device(), .isa = "replayed", .threads = 0}};
    const RunId run = project.addRun(addTo(project), machine, settings, std::vector<Schedule>(1),
                                     std::vector<std::vector<Hint>>(1), comparisonSlot);
    replayRun(project, run, recording_, control_);
    return run;
  }

  void resume(Project& project, const RunRecord& run, const Budget& budget) override {
    project.claimRun(run.id, budget);
    replayRun(project, run.id, recording_, control_);
  }

private:
  std::string source_;
  const Control& control_;
  recorded::RecordedSpace recording_;
};

}  // namespace

std::unique_ptr<SearchProblem> recordedProblem(const Setup& setup, const Control& control) {
  if (!setup.workload.dims.empty() || !setup.precision.empty() || setup.workload.data) {
    throw InputError(
        "{}: a recorded space has no dimensions, precision or inputs. Leave --dim, --precision and --data unset.",
        setup.workload.source);
  }
  if ((setup.target != Setup().target && setup.target.backend() != Backend::Recorded) || setup.threads > 0 ||
      !setup.workers.empty()) {
    control.note(fmt::format("{}: a recorded space is replayed, so --target, --threads and --worker have no effect.",
                             setup.workload.source));
  }
  return std::make_unique<RecordedProblem>(setup.workload.source, control);
}

}  // namespace temper::jobs
