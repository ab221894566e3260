#pragma once

#include "app/jobs/job.h"
#include "core/support/process.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {

/// What a run's workers hold, all together.
struct WorkerMemory {
  ResidentMemory resident;
  int64_t deviceBytes = 0;
};

/// Keeps the clock of a run that this process owns, stores its trials, memory samples and status, and reports its
/// progress. It knows nothing of what is searched.
class RunRecorder {
public:
  struct Options {
    std::function<WorkerMemory()> workerMemory = [] { return WorkerMemory(); };
    /// Above 0, trials are stored in batches of this length, and the clock stands still for all storing. That is for
    /// trials that are quicker than a commit, and that are made again exactly if they are lost.
    double batchSeconds = 0;
    std::optional<double> modelMs;  ///< As of the last trial that is stored already.
  };

  /// The project and the control must outlive it.
  RunRecorder(Project& project, RunId run, const Control& control, Options options);

  /// Calls `work`, which gives the run's message. However that ends, the run's status says so.
  void record(const std::function<std::string()>& work);

  Project& project() const { return project_; }
  /// As it stood at the start.
  const RunRecord& run() const { return run_; }
  /// Of work on the run, with that before it was resumed.
  double seconds() const { return countedSeconds_ + (clock_ ? clock_->seconds() : 0); }
  /// Calls `work` while the clock stands still.
  void offTheClock(const std::function<void()>& work);

  /// The search's own memory counts from here.
  void beginSearch() { bytesBeforeSearch_ = residentMemory().bytes; }
  /// This and `report` throw Interrupted once the job is to stop.
  void addTrial(Trial trial, double fraction, std::optional<double> secondsLeft);
  void endSearch(StopReason reason);
  void report(Phase phase, std::optional<double> fraction = {}, std::optional<double> secondsLeft = {});
  void sampleMemory();

private:
  void store(const std::function<void()>& work);
  void storeTrials();
  void end(RunStatus status, const std::string& message);

  Project& project_;
  const Control& control_;
  Options options_;
  RunRecord run_;
  Progress progress_;
  std::vector<Trial> unstored_;
  double countedSeconds_ = run_.seconds;
  std::optional<Stopwatch> clock_ = Stopwatch();  ///< Since then. Nothing while it stands still.
  double storedAtSeconds_ = run_.seconds;
  double sampledAtSeconds_ = -1;
  int64_t bytesBeforeSearch_ = 0;
};

}  // namespace temper::jobs
