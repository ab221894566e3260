#include "app/jobs/tuning/run_recorder.h"

namespace temper::jobs {
namespace {

constexpr double kMemoryIntervalSeconds = 0.25;

}  // namespace

RunRecorder::RunRecorder(Project& project, RunId run, const Control& control, Options options)
    : project_(project),
      control_(control),
      options_(std::move(options)),
      run_(project.run(run)),
      progress_{.run = run, .trials = run_.trials, .failed = run_.failed, .modelMs = options_.modelMs} {}

void RunRecorder::record(const std::function<std::string()>& work) {
  store(forgetPeakMemory);
  std::string message;
  try {
    // Before anything can fail or be stopped, so that whoever started the run knows which one to resume.
    store([this] { control_.report(progress_); });
    message = work();
  } catch (const Interrupted&) {
    end(RunStatus::Stopped, "");
    throw;
  } catch (const std::exception& error) {
    end(RunStatus::Failed, error.what());
    throw;
  }
  end(RunStatus::Done, message);
}

void RunRecorder::offTheClock(const std::function<void()>& work) {
  if (!clock_) return work();
  countedSeconds_ = seconds();
  clock_.reset();
  work();
  clock_.emplace();
}

void RunRecorder::store(const std::function<void()>& work) { options_.batchSeconds > 0 ? offTheClock(work) : work(); }

void RunRecorder::addTrial(Trial trial, double fraction, std::optional<double> secondsLeft) {
  unstored_.push_back(std::move(trial));
  if (seconds() < storedAtSeconds_ + options_.batchSeconds) return;
  store([this] { storeTrials(); });
  report(Phase::Searching, fraction, secondsLeft);
}

void RunRecorder::storeTrials() {
  if (unstored_.empty()) return;
  storedAtSeconds_ = seconds();
  project_.addTrials(run_.id, unstored_);
  for (const Trial& trial : std::exchange(unstored_, {})) {
    ++progress_.trials;
    progress_.failed += msOf(trial.outcome) ? 0 : 1;
    progress_.modelMs = trial.modelMs;
  }
}

void RunRecorder::endSearch(StopReason reason) {
  store([&] {
    if (!unstored_.empty()) {
      storeTrials();
      control_.report(progress_);
    }
    sampleMemory();
    project_.endSearch(run_.id, reason);
  });
}

void RunRecorder::report(Phase phase, std::optional<double> fraction, std::optional<double> secondsLeft) {
  progress_.phase = phase;
  progress_.fraction = fraction;
  progress_.secondsLeft = secondsLeft;
  store([this] {
    if (seconds() >= sampledAtSeconds_ + kMemoryIntervalSeconds) sampleMemory();
    control_.report(progress_);
  });
  if (control_.stop.stop_requested()) throw Interrupted();
}

void RunRecorder::sampleMemory() {
  const ResidentMemory own = residentMemory();
  const WorkerMemory workers = options_.workerMemory();
  const int64_t peakBytes = own.peakBytes + workers.resident.peakBytes;
  sampledAtSeconds_ = seconds();
  project_.addMemorySample(run_.id,
                           {.seconds = sampledAtSeconds_,
                            .temperBytes = own.bytes,
                            .workerBytes = workers.resident.bytes,
                            .deviceBytes = workers.deviceBytes},
                           peakBytes);
  if (progress_.phase == Phase::Searching)
    project_.raiseSearchMemory(run_.id, peakBytes, own.peakBytes - bytesBeforeSearch_);
}

void RunRecorder::end(RunStatus status, const std::string& message) {
  store([this] { sampleMemory(); });
  project_.endRun(run_.id, status, message, seconds());
}

}  // namespace temper::jobs
