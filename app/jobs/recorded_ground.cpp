#include "app/jobs/ground.h"
#include "app/jobs/tune.h"
#include "backends/recorded/recorded_space.h"
#include "core/support/process.h"
#include "core/support/stopwatch.h"
#include "search/session.h"

namespace temper::jobs {
namespace {

/// A commit takes longer than many replayed trials, and a trial that is lost is made again exactly as it was.
constexpr double kCommitIntervalSeconds = 0.25;

/// One stretch of work on a run that this process owns. Its clock counts only the strategy's time.
class Replay {
public:
  Replay(Project& project, RunId run, recorded::RecordedSpace& recording, const Control& control)
      : project_(project), recording_(recording), control_(control), run_(project.run(run)), seconds_(run_.seconds) {}

  void work() {
    forgetPeakMemory();
    try {
      search();
    } catch (const Interrupted&) {
      project_.endRun(run_.id, RunStatus::Stopped, "", seconds_);
      throw;
    } catch (const std::exception& error) {
      project_.endRun(run_.id, RunStatus::Failed, error.what(), seconds_);
      throw;
    }
    const std::vector<KernelResult> results = project_.results(run_.id);
    const std::optional<double> bestMs = results.front().bestMs;
    if (bestMs) project_.conclude(run_.id, results, Confirmation{.tunedMs = *bestMs});
    project_.endRun(run_.id, RunStatus::Done, bestMs ? "" : "No trial worked. Give it a larger budget.", seconds_);
  }

private:
  void search() {
    bytesBefore_ = residentMemory().bytes;
    Session session({{.space = recording_.space()}}, run_.settings);
    for (const Trial& trial : project_.trials(run_.id)) session.replay(trial);
    commit(session);
    for (bool more = true; more; commit(session)) {
      const double start = seconds_;
      for (const Stopwatch clock; more && clock.seconds() < kCommitIntervalSeconds;) {
        std::optional<Trial> trial = session.step(recording_, [&] { return start + clock.seconds(); });
        more = trial.has_value();
        if (trial) seconds_ = unsaved_.emplace_back(std::move(*trial)).seconds;
      }
    }
    project_.endSearch(run_.id, session.ending());
  }

  void commit(const Session& session) {
    if (!unsaved_.empty()) {
      project_.addTrials(run_.id, unsaved_);
      const ResidentMemory memory = residentMemory();
      project_.addMemorySample(run_.id, {.seconds = seconds_, .temperBytes = memory.bytes}, memory.peakBytes);
      project_.raiseSearchMemory(run_.id, memory.peakBytes, memory.peakBytes - bytesBefore_);
    }
    for (const Trial& trial : std::exchange(unsaved_, {})) {
      ++progress_.trials;
      progress_.failed += msOf(trial.outcome) ? 0 : 1;
      progress_.modelMs = trial.modelMs;
    }
    progress_.fraction = session.progress(seconds_);
    control_.report(progress_);
    if (control_.stop.stop_requested()) throw Interrupted();
  }

  Project& project_;
  recorded::RecordedSpace& recording_;
  const Control& control_;
  RunRecord run_;
  double seconds_;
  int64_t bytesBefore_ = 0;
  Progress progress_{.phase = Phase::Searching, .run = run_.id, .trials = run_.trials, .failed = run_.failed};
  std::vector<Trial> unsaved_;
};

class RecordedGround final : public Ground {
public:
  RecordedGround(const std::string& source, const Control& control)
      : source_(source), control_(control), recording_(source) {
    for (const std::string& note : recording_.notes()) control.note(fmt::format("{}: {}", source, note));
  }

  ModelId addTo(Project& project) const override {
    return project.addRecordedSpace(source_, recording_.name(), recording_.fingerprint());
  }
  std::string fingerprint() const override { return recording_.fingerprint(); }
  std::optional<double> optimumMs() const override { return recording_.optimumMs(); }

  RunId start(Project& project, SearchSettings settings, const std::optional<Heat>& heat) override {
    if (!settings.budget.hasLimit()) settings.budget = defaultBudget(1);
    settings.reuse = false;
    const Machine machine{.target = std::string(recorded::kTarget),
                          .device = {.name = recording_.device(), .isa = "replayed", .threads = 0}};
    const RunId run = project.addRun(addTo(project), machine, settings, std::vector<Schedule>(1),
                                     std::vector<std::vector<Hint>>(1), heat);
    Replay(project, run, recording_, control_).work();
    return run;
  }

  void resume(Project& project, const RunRecord& run, const Budget& budget) override {
    project.claimRun(run.id, budget);
    Replay(project, run.id, recording_, control_).work();
  }

private:
  std::string source_;
  const Control& control_;
  recorded::RecordedSpace recording_;
};

}  // namespace

std::unique_ptr<Ground> recordedGround(const Setup& setup, const Control& control) {
  if (!setup.workload.dims.empty() || !setup.precision.empty() || setup.workload.data) {
    throw InputError(
        "{}: a recorded space has no dimensions, precision or inputs. Leave out --dim, --precision and --data.",
        setup.workload.source);
  }
  if ((setup.target != Setup().target && setup.target != recorded::kTarget) || setup.threads > 0 ||
      !setup.workers.empty()) {
    control.note(fmt::format("{}: a recorded space is replayed, so --target, --threads and --worker have no effect.",
                             setup.workload.source));
  }
  return std::make_unique<RecordedGround>(setup.workload.source, control);
}

}  // namespace temper::jobs
