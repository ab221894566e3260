#include "app/jobs/sitting.h"

#include <cmath>
#include "app/jobs/best_schedules.h"
#include "app/jobs/closing.h"
#include "app/jobs/memory.h"
#include "app/jobs/precision_cost.h"
#include "core/project/model_time.h"
#include "core/tuning/statistics.h"
#include "search/finalists.h"

namespace temper::jobs {
namespace {

/// A kernel that has failed this often, and never worked, ends the search: the model cannot run without it.
constexpr int kHopelessFailures = 24;
constexpr double kMemoryIntervalSeconds = 0.25;
constexpr double kReserveIntervalSeconds = 1;
/// Of the time that is left. Reference lines that would take more wait until the search is over.
constexpr double kShareForReferences = 0.1;

/// `all` must be failures.
std::string commonestFailure(std::span<const Trial> all) {
  std::map<std::string_view, int> counts;
  for (const Trial& trial : all) ++counts[statusOf(trial.outcome)];
  const auto [status, count] = *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  const Trial& example = *std::ranges::find(all, status, [](const Trial& trial) { return statusOf(trial.outcome); });
  return fmt::format("{} of {} with the status {}: {}", count, all.size(), status,
                     std::get<Failed>(example.outcome).reason);
}

bool allFailed(std::span<const Trial> trials) {
  return !trials.empty() &&
         std::ranges::none_of(trials, [](const Trial& trial) { return msOf(trial.outcome).has_value(); });
}

}  // namespace

Sitting::Sitting(Project& project, RunId run, const Setup& setup, const Model& model, std::span<const Space> spaces,
                 Site& site, const Control& control)
    : project_(project),
      setup_(setup),
      model_(model),
      spaces_(spaces),
      site_(site),
      control_(control),
      run_(project.run(run)),
      results_(project.results(run)),
      trials_(project.trials(run)),
      measurer_(site.worker(), model.plan.kernels, defaultsOf(spaces)),
      progress_{.run = run,
                .trials = run_.trials,
                .failed = run_.failed,
                .modelMs = trials_.empty() ? std::nullopt : trials_.back().modelMs},
      hasReferences_(project.references(run).has_value()) {}

void Sitting::work() {
  forgetPeakMemory();
  try {
    shortage_ = memoryShortage(site_.worker(), model_.plan, kConfirmedCopies);
    if (site_.simulated()) {
      if (!canRunOnNumbers(model_.plan)) shortage_ = "would take the simulator too long";
      measureReferences();  // They cost nothing, and a run must not depend on when it gets them.
    }
    planTime();
    formCrew();
    search();
    chooseFinalists();
    dismissCrew();
    keepTime(confirmationSeconds());
    measureReferences();
    conclude();
  } catch (const Interrupted&) {
    end(RunStatus::Stopped, "");
    throw;
  } catch (const std::exception& error) {
    end(RunStatus::Failed, error.what());
    throw;
  }
  end(RunStatus::Done, whyUnconfirmed());
}

/// Says first what the time limit leaves no room for.
void Sitting::planTime() {
  if (!run_.settings.budget.seconds) return;
  limit_.emplace(*run_.settings.budget.seconds);
  if (run_.heat) return;
  double closing = 0;
  if (site_.simulated()) {
    closing = simulatedClosingSeconds(model_, shortage_ ? std::nullopt : std::optional(0.0));
  } else {
    roofline_ = hasReferences_ ? project_.references(run_.id) : site_.referencesFor(model_.plan);
    const double modelMs = likelyModelMs(model_.plan, *roofline_);
    if (!shortage_)
      closing = leastConfirmationSeconds(model_, modelMs, loadSeconds_.emplace(loadingSeconds(model_)), true);
  }
  if (!trials_.empty()) return;
  if (!shortage_ && closing > limit_->mostClosingSeconds()) {
    shortage_ = fmt::format("takes about {:.0f} s, which the time limit does not allow", std::ceil(closing));
    control_.note(fmt::format("the result will not be verified on the whole model, since that {}.", *shortage_));
    closing = 0;
  }
  if (const auto why = roofline_ ? limit_->whyTooShort(model_.plan, *roofline_, closing) : std::nullopt)
    control_.note(*why);
}

void Sitting::setDeadline(std::optional<double> runSeconds) {
  for (worker::Worker* worker : site_.workers())
    worker->setDeadline(runSeconds ? std::optional(*runSeconds - seconds()) : std::nullopt);
}

void Sitting::keepTime(double seconds) { setDeadline(limit_ ? std::optional(limit_->end() - seconds) : std::nullopt); }

double Sitting::confirmationSeconds() {
  if (shortage_ || !limit_ || site_.simulated()) return 0;
  if (!loadSeconds_) loadSeconds_ = loadingSeconds(model_);
  return leastConfirmationSeconds(model_, modelTime(results_, &KernelResult::bestMs).value_or(0), *loadSeconds_,
                                  !std::ranges::all_of(results_, &KernelResult::isDefault));
}

void Sitting::formCrew() {
  const std::vector<worker::Worker*> workers = site_.workers();
  if (workers.size() == 1) return;
  site_.worker().setSparesLent(true);
  crew_.emplace(workers, model_.plan.kernels, defaultsOf(spaces_), control_.note);
}

void Sitting::dismissCrew() {
  if (!crew_) return;
  sampleMemory();
  crew_.reset();
  for (worker::Worker* other : site_.workers()) {
    if (other == &site_.worker()) continue;
    if (!helper_ && site_.simulated() && other->running()) {
      helper_ = other;
    } else {
      other->retire();
    }
  }
  site_.worker().setSparesLent(false);
}

std::string Sitting::whyUnconfirmed() const {
  if (!shortage_) return "";
  if (!site_.simulated() && !modelTime(results_, &KernelResult::bestMs) && !unsettled_.empty())
    return "The time ran out before every kernel was measured. Resume the run with a larger limit.";
  if (site_.simulated())
    return fmt::format("The whole model was timed, but not run on numbers, since that {}.", *shortage_);
  return fmt::format("The whole model was not run, since confirming it {}.{}", *shortage_,
                     std::ranges::all_of(results_, &KernelResult::isDefault)
                         ? ""
                         : " The schedules are kept: each was checked alone.");
}

void Sitting::search() {
  std::vector<Task> tasks;
  for (int kernel = 0; kernel < std::ssize(results_); ++kernel) {
    const KernelResult& result = results_[kernel];
    if (result.kernel.family == Family::Fallback) continue;
    tasks.push_back({kernel, spaces_[kernel], static_cast<double>(result.kernel.count), result.hints,
                     !run_.settings.kernel.empty() && run_.settings.kernel != result.kernel.name});
  }
  bytesBeforeSearch_ = residentMemory().bytes;
  Session session(std::move(tasks), run_.settings);
  setFloors(session);
  session.replay(trials_, trialMeasurer());
  leaveTimeToClose(session);
  // A run that is resumed only to be concluded has been given the time for that, and a race's limit is its search's.
  const bool closesInOwnTime = run_.heat || (!trials_.empty() && session.progress(seconds()) >= 1);
  try {
    makeTrials(session);
  } catch (const worker::OutOfTime&) {
    dismissCrew();
    project_.endSearch(run_.id, Ending::Time);
  }
  if (closesInOwnTime) limit_.reset();
}

void Sitting::makeTrials(Session& session) {
  std::vector<bool> works(results_.size());
  for (const Trial& trial : trials_) {
    if (msOf(trial.outcome)) works[trial.kernel] = true;
  }
  if (!run_.heat) keepTime(0);
  const double start = session.progress(seconds());
  const Stopwatch searching;
  report(Phase::Searching, start);
  std::vector<int> failures(results_.size());
  while (std::optional<Trial> trial = session.step(trialMeasurer(), [this] { return seconds(); })) {
    trial->id = project_.addTrial(run_.id, *trial);
    trials_.push_back(*trial);
    const bool failed = !msOf(trial->outcome);
    ++progress_.trials;
    progress_.failed += failed ? 1 : 0;
    progress_.modelMs = trial->modelMs;
    const double spent = session.progress(seconds());
    report(Phase::Searching, spent,
           spent > start ? std::optional(searching.seconds() * (1 - spent) / (spent - start)) : std::nullopt);

    if (!failed) works[trial->kernel] = true;
    if (!works[trial->kernel] && ++failures[trial->kernel] == kHopelessFailures) return;
    // As soon as every kernel has a time, so that the lines are there while the search goes on.
    if (trial->modelMs && !hasReferences_ && canSpareTimeForReferences()) {
      measureReferences();
      setFloors(session);
    }
    leaveTimeToClose(session);
    // Until then, a trial is a default schedule's, without which there is no result at all.
    if (limit_ && trial->modelMs) setDeadline(limit_->lastTrialEnd(reservedSeconds_));
  }
  sampleMemory();
  project_.endSearch(run_.id, session.ending());
}

void Sitting::setFloors(Session& session) const {
  const References references = project_.references(run_.id).value_or(References());
  for (int kernel = 0; kernel < std::ssize(references.kernels); ++kernel) {
    if (const std::optional<double> ms = references.kernels[kernel].rooflineMs) session.setFloor(kernel, *ms);
  }
}

void Sitting::leaveTimeToClose(Session& session) {
  if (!run_.settings.budget.seconds || seconds() < reservedAtSeconds_ + kReserveIntervalSeconds) return;
  if (!loadSeconds_ && !shortage_) loadSeconds_ = loadingSeconds(model_);
  const std::optional<double> loadSeconds = shortage_ ? std::nullopt : loadSeconds_;
  reservedSeconds_ = site_.simulated() ? simulatedClosingSeconds(model_, loadSeconds)
                                       : closingSeconds(model_, trials_, loadSeconds) +
                                             (hasReferences_ ? 0 : referenceSeconds(model_, trials_));
  session.reserve(reservedSeconds_);
  reservedAtSeconds_ = seconds();
}

bool Sitting::canSpareTimeForReferences() const {
  const std::optional<double> limit = run_.settings.budget.seconds;
  return !limit || referenceSeconds(model_, trials_) <= kShareForReferences * (*limit - seconds());
}

void Sitting::measureReferences() {
  if (hasReferences_) return;
  References references;
  if (crew_) {
    crew_->whileIdle([&] {
      // In case the first worker is lost, it borrows another's command.
      site_.worker().setSparesLent(false);
      references = referencesOfFirstWorker();
      site_.worker().setSparesLent(true);
    });
  } else {
    references = referencesOfFirstWorker();
  }
  project_.setReferences(run_.id, references);
  hasReferences_ = true;
}

References Sitting::referencesOfFirstWorker() {
  References references = roofline_ ? *roofline_ : site_.referencesFor(model_.plan);
  const std::vector<KernelResult> stored = project_.results(run_.id);
  for (int kernel = 0; kernel < std::ssize(stored) && !references.library.empty(); ++kernel) {
    if (stored[kernel].kernel.family != Family::Contraction) continue;
    const std::optional<double> anchorMs =
        stored[kernel].defaultMs ? stored[kernel].defaultMs : results_[kernel].defaultMs;
    try {
      const Estimate time = measurer_.libraryTime(kernel, anchorMs);
      references.kernels[kernel].libraryMs = time.ms;
      references.kernels[kernel].libraryInterval = time.interval;
    } catch (const worker::OutOfTime&) {
      break;
    }
  }
  return references;
}

void Sitting::chooseFinalists() {
  results_ = project_.results(run_.id);
  if (crew_) crew_->forgetExpected();
  // A simulator's checks on numbers are slow, and it is known which come first.
  for (int kernel = 0; crew_ && site_.simulated() && kernel < std::ssize(results_); ++kernel) {
    if (results_[kernel].bestMs)
      crew_->expect({.kernel = kernel, .schedule = results_[kernel].schedule, .finalist = true});
  }
  for (int kernel = 0; kernel < std::ssize(results_); ++kernel) {
    if (results_[kernel].kernel.family == Family::Fallback) continue;
    keepTime(results_[kernel].bestMs ? confirmationSeconds() : 0);
    try {
      chooseFinalistOf(kernel);
    } catch (const worker::OutOfTime&) {
      dismissCrew();
      settleUnmeasured(kernel);
    }
  }
}

void Sitting::chooseFinalistOf(int kernel) {
  const double fraction = static_cast<double>(kernel) / static_cast<double>(results_.size());
  report(Phase::Remeasuring, fraction);
  KernelResult& result = results_[kernel];
  const std::vector<Trial> trials = trialsOf(kernel);
  const auto record = [&](const Trial& trial, const Outcome& outcome) {
    project_.addRemeasurement(run_.id, kernel, trial.number, outcome);
    report(Phase::Remeasuring, fraction);
  };
  if (const std::optional<Choice> choice = site_.simulated()
                                               ? chooseFastest(trials, trialMeasurer(), record)
                                               : chooseFinalist(trials, spaces_[kernel], trialMeasurer(), record)) {
    result.schedule = choice->schedule;
    result.bestMs = choice->ms;
    result.bestInterval = choice->interval;
    result.note = choice->note;
  } else {
    useDefault(kernel, trials);
  }
  if (site_.simulated() && !canRunOnNumbers(model_.plan.kernels[kernel].kernel)) {
    result.note = "too large to run on numbers, so checked only for hazards and capacity";
  }
}

/// The fastest of many noisy trials is not kept on its own word. A simulator's is exact.
void Sitting::settleUnmeasured(int kernel) {
  KernelResult& result = results_[kernel];
  if (site_.simulated() && result.bestMs) {
    result.note = "no time was left to run it on numbers, so checked only for hazards and capacity";
    return;
  }
  unsettled_.insert(kernel);
  result.note = result.bestMs ? "keeps its default: no time was left to measure its finalists again"
                              : "the time ran out before it was measured";
  if (!result.defaultMs) return;
  result.schedule = result.defaults;
  result.bestMs = result.defaultMs;
}

/// For a kernel that the budget did not reach, or that has nothing else. Its default is checked like any schedule.
void Sitting::useDefault(int kernel, std::span<const Trial> trials) {
  KernelResult& result = results_[kernel];
  const Outcome outcome =
      trialMeasurer().measure({.kernel = kernel, .schedule = result.defaults, .finalist = site_.simulated()});
  if (const auto* failed = std::get_if<Failed>(&outcome)) {
    if (allFailed(trials_)) throw RunError("every trial failed, {}", commonestFailure(trials_));
    if (allFailed(trials)) throw RunError("every trial of {} failed, {}", result.kernel.name, commonestFailure(trials));
    throw RunError("no schedule of {} works. Its default: {}", result.kernel.name, failed->reason);
  }
  result.schedule = result.defaults;
  result.bestMs = result.defaultMs = msOf(outcome);
  result.defaultInterval = intervalOf(std::get<Timed>(outcome));
  result.note = trials.empty() ? "keeps its default: the budget did not reach it" : "";
}

/// Nothing if the whole model cannot be run, and then `shortage_` says why.
std::optional<Confirmed> Sitting::confirmInTime() {
  constexpr const char* kTooLong = "takes longer than the time limit has left";
  const std::optional<double> modelMs = modelTime(results_, &KernelResult::bestMs);
  const auto secondsLeft = [this] { return limit_ ? limit_->end() - seconds() : INFINITY; };
  if (!shortage_ && ((!modelMs && !unsettled_.empty()) || confirmationSeconds() > secondsLeft())) shortage_ = kTooLong;
  if (!shortage_ || site_.simulated()) report(Phase::Confirming);
  keepTime(0);
  try {
    const double kept = site_.simulated() ? 0 : precisionCostSeconds(model_, modelMs.value_or(0));
    if (!shortage_) {
      return confirm(
          site_.worker(), helper_, model_, results_, control_.stop, [this] { report(Phase::Confirming); },
          [&] { return secondsLeft() - kept; });
    }
  } catch (const worker::OutOfTime&) {
    shortage_ = kTooLong;
  }
  if (!site_.simulated()) return std::nullopt;
  setDeadline(std::nullopt);
  return timeWithoutNumbers(site_.worker(), model_, results_);
}

/// Every trial's time is on the scale of its default's first one, so a slow spell then has inflated them all.
bool Sitting::searchWasDisturbed() const {
  double firstMs = 0;
  double usualMs = 0;
  for (int kernel = 0; kernel < std::ssize(results_); ++kernel) {
    std::vector<double> sightingsMs;
    for (const Trial& trial : trialsOf(kernel)) {
      const auto* timed = std::get_if<Timed>(&trial.outcome);
      if (timed && !timed->anchorMs.empty()) sightingsMs.push_back(median(timed->anchorMs));
    }
    const KernelResult& result = results_[kernel];
    if (!result.defaultMs) continue;
    firstMs += result.kernel.count * *result.defaultMs;
    usualMs += result.kernel.count * (sightingsMs.empty() ? *result.defaultMs : median(sightingsMs));
  }
  return showsDisturbance(firstMs, usualMs);
}

void Sitting::conclude() {
  std::optional<Confirmed> inTime = confirmInTime();
  if (!inTime) {
    project_.conclude(run_.id, results_, std::nullopt);
    return storeBestSchedules();
  }
  Confirmed& confirmed = *inTime;
  confirmed.confirmation.disturbed |= searchWasDisturbed();
  if (hasPrecisionCost(model_) && confirmed.confirmation.verified)
    confirmed.confirmation.precisionCost = precisionCostOn(site_, setup_, model_, std::move(confirmed.outputs));
  project_.conclude(run_.id, results_, confirmed.confirmation);
  if (!confirmed.confirmation.verified && !shortage_) {
    throw RunError("{}: each kernel is right alone, but the whole model's outputs are not, so no schedule was kept",
                   model_.name);
  }
  storeBestSchedules();
  ProfileRecord& profile = confirmed.profile;
  profile.model = run_.model;
  profile.run = run_.id;
  profile.machine = site_.machine();
  profile.schedules = std::ranges::all_of(results_, &KernelResult::isDefault) ? "default" : "best";
  project_.addProfile(profile);
}

void Sitting::storeBestSchedules() {
  for (int kernel = 0; kernel < std::ssize(results_); ++kernel) {
    if (results_[kernel].bestMs && !unsettled_.contains(kernel))
      storeBestSchedule(project_, run_, kernel, results_[kernel], spaces_[kernel], trialsOf(kernel), measurer_);
  }
}

std::vector<Trial> Sitting::trialsOf(int kernel) const {
  std::vector<Trial> own;
  std::ranges::copy_if(trials_, std::back_inserter(own), [&](const Trial& trial) { return trial.kernel == kernel; });
  return own;
}

void Sitting::report(Phase phase, std::optional<double> fraction, std::optional<double> secondsLeft) {
  progress_.phase = phase;
  if (seconds() >= sampledSeconds_ + kMemoryIntervalSeconds) sampleMemory();
  progress_.fraction = fraction;
  progress_.secondsLeft = secondsLeft;
  control_.report(progress_);
  if (control_.stop.stop_requested()) throw Interrupted();
}

void Sitting::sampleMemory() {
  const ResidentMemory own = residentMemory();
  const ResidentMemory workers = crew_ ? crew_->memory() : site_.worker().memory();
  sampledSeconds_ = seconds();
  project_.addMemorySample(run_.id,
                           {.seconds = sampledSeconds_,
                            .temperBytes = own.bytes,
                            .workerBytes = workers.bytes,
                            .deviceBytes = crew_ ? crew_->deviceBytes() : site_.worker().deviceBytes()},
                           own.peakBytes + workers.peakBytes);
  if (progress_.phase == Phase::Searching) {
    project_.raiseSearchMemory(run_.id, own.peakBytes + workers.peakBytes, own.peakBytes - bytesBeforeSearch_);
  }
}

void Sitting::end(RunStatus status, const std::string& message) {
  sampleMemory();
  project_.endRun(run_.id, status, message, seconds());
}

}  // namespace temper::jobs
