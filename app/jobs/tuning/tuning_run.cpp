#include "app/jobs/tuning/tuning_run.h"

#include <set>

#include "app/jobs/evaluation/gain_steps.h"
#include "app/jobs/evaluation/time_estimates.h"
#include "app/jobs/run/precision_cost.h"
#include "app/jobs/tuning/baselines.h"
#include "app/jobs/tuning/best_schedules.h"
#include "app/jobs/tuning/confirmation_step.h"
#include "app/jobs/tuning/finalist_selection.h"
#include "app/jobs/tuning/search_loop.h"
#include "core/project/model_time.h"

namespace temper::jobs {
namespace {

/// A kernel that has failed this often, and never worked, ends the search: the model cannot run without it.
constexpr int kHopelessFailures = 24;
constexpr double kReserveIntervalSeconds = 1;
/// Of the time that is left. Baselines that would take more wait until the search is over.
constexpr double kShareForBaselines = 0.1;

/// For each kernel. A search that has little room and no gain by then ends.
constexpr int64_t kTrialsOfShortLook = 8;
constexpr double kGainWorthMore = 0.03;

std::vector<Task> tasksOf(std::span<const KernelResult> results, std::span<const Space> spaces,
                          const std::string& onlyKernel) {
  std::vector<Task> tasks;
  for (int kernel = 0; kernel < std::ssize(results); ++kernel) {
    const KernelResult& result = results[kernel];
    if (result.kernel.family == Family::Fallback) continue;
    tasks.push_back({kernel, spaces[kernel], static_cast<double>(result.kernel.count), result.hints,
                     !onlyKernel.empty() && onlyKernel != result.kernel.name});
  }
  return tasks;
}

/// Whether the latest of these trials is the last failure that its kernel is allowed before any schedule has worked.
bool isHopeless(std::span<const Trial> trials, int64_t earlierTrials) {
  const int kernel = trials.back().kernel;
  const auto works = [&](const Trial& trial) { return trial.kernel == kernel && msOf(trial.outcome); };
  return !works(trials.back()) && std::ranges::none_of(trials, works) &&
         std::ranges::count(trials.subspan(earlierTrials), kernel, &Trial::kernel) == kHopelessFailures;
}

/// Puts the steps in order, and shares the time between them.
class TuningRun {
public:
  TuningRun(Project& project, RunId run, const Setup& setup, const Model& model, std::span<const Space> spaces,
            TargetConnection& connection, const Control& control)
      : setup_(setup),
        model_(model),
        spaces_(spaces),
        connection_(connection),
        control_(control),
        trials_(project.trials(run)),
        workers_(connection, model.plan.kernels, defaultsOf(spaces)),
        recorder_(project, run, control,
                  {.workerMemory = [this] { return workers_.memory(); },
                   .modelMs = trials_.empty() ? std::nullopt : trials_.back().modelMs}),
        baselines_(project, run, model.plan, connection) {}

  void carryOut() {
    recorder_.record([this] {
      prepare();
      workers_.startPool(control_.note);
      search();
      std::vector<KernelResult> results = storedResults();
      const std::set<int> unsettled = chooseFinalists(results);
      stopPool();
      deadlines_.keep(confirmation_.secondsToKeep(results));
      baselines_.measure(workers_, withStoredDefaults(results));
      conclude(results, unsettled);
      const std::optional<std::string>& obstacle = confirmation_.obstacle();
      return obstacle ? policy().unconfirmedMessage(*obstacle, results, !unsettled.empty()) : "";
    });
  }

private:
  const RunRecord& run() const { return recorder_.run(); }
  const EvaluationPolicy& policy() const { return connection_.policy(); }
  std::vector<KernelResult> storedResults() const { return recorder_.project().results(run().id); }

  /// The baselines go on the scale of the trials, which is that of the defaults' stored times.
  std::vector<KernelResult> withStoredDefaults(std::span<const KernelResult> results) const {
    std::vector<KernelResult> stored = storedResults();
    for (size_t kernel = 0; kernel < stored.size(); ++kernel) {
      if (!stored[kernel].defaultMs) stored[kernel].defaultMs = results[kernel].defaultMs;
    }
    return stored;
  }

  void prepare() {
    confirmation_.checkRoom();
    // Where they cost nothing they come first, so that a run does not depend on when it gets them.
    if (policy().baselineSeconds(model_, {}) == 0) baselines_.measure(workers_, storedResults());
    if (!deadlines_.limit() || run().comparisonSlot) return;
    const References& roofline = baselines_.roofline();
    if (trials_.empty()) confirmation_.planTime(roofline, control_);
  }

  void search() {
    std::vector<Task> tasks = tasksOf(storedResults(), spaces_, run().settings.kernel);
    recorder_.beginSearch();
    Session session(std::move(tasks), run().settings);
    baselines_.setFloors(session);
    session.replay(trials_, workers_);
    reserveTime(session);
    // A run that is resumed only to be concluded has been given the time for that, and a comparison limits only the
    // search.
    const bool endsInOwnTime = run().comparisonSlot || (!trials_.empty() && session.progress(recorder_.seconds()) >= 1);
    if (!run().comparisonSlot) deadlines_.keep(0);
    try {
      runSearch(session, workers_, recorder_, [&](const Trial& trial) { return afterTrial(session, trial); });
    } catch (const worker::OutOfTime&) {
      stopPool();
      recorder_.endSearch(StopReason::Time);
    }
    if (endsInOwnTime) deadlines_.liftLimit();
  }

  bool afterTrial(Session& session, const Trial& trial) {
    trials_.push_back(trial);
    if (isHopeless(trials_, run().trials)) return false;
    // As soon as every kernel has a time, so that the lines are there while the search goes on.
    if (trial.modelMs && !baselines_.stored() && hasTimeForBaselines()) {
      baselines_.measure(workers_, storedResults());
      baselines_.setFloors(session);
    }
    if (hasLittleLeft(trial)) {
      recorder_.endSearch(StopReason::Roofline);
      return false;
    }
    reserveTime(session);
    // Until then, a trial is a default schedule's, without which there is no result at all.
    if (trial.modelMs) deadlines_.endTrialsBefore(reservedSeconds_);
    return true;
  }

  /// Tells the user as soon as the defaults turn out to be near the roofline.
  bool hasLittleLeft(const Trial& trial) {
    if (!run().settings.budget.automatic || !trial.modelMs || !baselines_.stored()) return false;
    if (!firstLook_) {
      const double room = roomToRoofline(baselines_.roofline(), storedResults()).value_or(1);
      firstLook_ = {room, *trial.modelMs};
      if (room < kLittleRoom) {
        control_.note(fmt::format(
            "the kernels are within {:.0f}% of the roofline already, so the search ends early unless it soon gains.{}",
            100 * room, model_.precision == kMixedPrecision ? "" : " A mixed precision may gain more."));
      }
    }
    return firstLook_->first < kLittleRoom && *trial.modelMs > (1 - kGainWorthMore) * firstLook_->second &&
           std::ssize(trials_) >= kTrialsOfShortLook * std::ssize(spaces_);
  }

  /// Of a converted model, if there is time for it.
  std::vector<GainStep> stepsFromGiven(const Confirmation& whole) try {
    constexpr double kPassesOfEach = 12;
    const double defaultMs = whole.defaultMs.value_or(0);
    if (run().comparisonSlot || defaultMs == 0) return {};
    if (deadlines_.limit() && deadlines_.secondsLeft() < 2 * loadingSeconds(model_) + 3e-3 * kPassesOfEach * defaultMs)
      return {};
    const std::vector stages{stageOf(GainStep::Kind::Given, lowerModel(model_, ""), connection_),
                             stageOf(GainStep::Kind::Precision, model_, connection_)};
    const std::optional<TimedStages> timed =
        timeStages(connection_, stages, nullptr, [this] { recorder_.report(Phase::Confirming); });
    if (!timed) return {};
    return {{GainStep::Kind::Given, defaultMs * timed->steps[0].ms / timed->steps[1].ms},
            {GainStep::Kind::Precision, defaultMs},
            {GainStep::Kind::Schedules, whole.tunedMs}};
  } catch (const worker::OutOfTime&) {
    return {};
  } catch (const RunError&) {
    return {};  // The model as given may not run here, which must not cost the user the search.
  }

  bool hasTimeForBaselines() const {
    const std::optional<double> limit = run().settings.budget.seconds;
    return !limit || policy().baselineSeconds(model_, trials_) <= kShareForBaselines * (*limit - recorder_.seconds());
  }

  /// For the steps that follow the search.
  void reserveTime(Session& session) {
    if (!deadlines_.limit() || recorder_.seconds() < reservedAtSeconds_ + kReserveIntervalSeconds) return;
    reservedSeconds_ = confirmation_.secondsAfterSearch(trials_) +
                       (baselines_.stored() ? 0 : policy().baselineSeconds(model_, trials_));
    session.reserve(reservedSeconds_);
    reservedAtSeconds_ = recorder_.seconds();
  }

  void stopPool() {
    if (workers_.pooled()) recorder_.sampleMemory();
    workers_.stopPool();
  }

  /// Gives the kernels whose results must not count as their best schedules.
  std::set<int> chooseFinalists(std::span<KernelResult> results) {
    const FinalistSelection selection(policy(), workers_, recorder_, trials_);
    workers_.forgetExpected();
    if (workers_.pooled()) policy().announceFinalists(workers_, results);
    std::set<int> unsettled;
    for (int kernel = 0; kernel < std::ssize(results); ++kernel) {
      KernelResult& result = results[kernel];
      if (result.kernel.family == Family::Fallback) continue;
      deadlines_.keep(result.bestMs ? confirmation_.secondsToKeep(results) : 0);
      try {
        selection.choose(kernel, spaces_[kernel], results);
        result.note = policy().whyUnchecked(model_.plan.kernels[kernel].kernel).value_or(result.note);
      } catch (const worker::OutOfTime&) {
        stopPool();
        if (!selection.settleUnmeasured(result)) unsettled.insert(kernel);
      }
    }
    return unsettled;
  }

  void conclude(std::span<KernelResult> results, const std::set<int>& unsettled) {
    Project& project = recorder_.project();
    std::optional<Confirmed> confirmed =
        confirmation_.run(results, !unsettled.empty(), workers_.helper(), control_.stop);
    std::optional<Confirmation> whole;
    if (confirmed) {
      whole = confirmed->confirmation;
      whole->disturbed |= searchWasDisturbed(trials_, results);
      if (hasPrecisionCost(model_) && whole->verified && setup_.reportsPrecisionCost) {
        whole->precisionCost = precisionCostOn(connection_, setup_, model_, std::move(confirmed->outputs));
        whole->steps = stepsFromGiven(*whole);
      }
      if (model_.converted && whole->steps.empty() && whole->defaultMs)
        whole->steps = {{GainStep::Kind::Precision, *whole->defaultMs}, {GainStep::Kind::Schedules, whole->tunedMs}};
    }
    project.conclude(run().id, results, whole);
    if (whole && !whole->verified && !confirmation_.obstacle()) {
      throw RunError("{}: each kernel is right alone, but the whole model's outputs are not, so no schedule was kept",
                     model_.name);
    }
    for (int kernel = 0; kernel < std::ssize(results); ++kernel) {
      if (!results[kernel].bestMs || unsettled.contains(kernel)) continue;
      storeBestSchedule(project, run(), kernel, results[kernel], spaces_[kernel], trialsOf(trials_, kernel), policy(),
                        workers_);
    }
    if (!confirmed) return;
    ProfileRecord& profile = confirmed->profile;
    profile.model = run().model;
    profile.run = run().id;
    profile.machine = connection_.machine();
    profile.schedules =
        std::ranges::all_of(results, &KernelResult::isDefault) ? ScheduleSet::Default : ScheduleSet::Best;
    project.addProfile(profile);
  }

  const Setup& setup_;
  const Model& model_;
  std::span<const Space> spaces_;
  TargetConnection& connection_;
  const Control& control_;

  std::vector<Trial> trials_;
  TrialWorkers workers_;
  RunRecorder recorder_;
  Baselines baselines_;
  Deadlines deadlines_{recorder_, connection_};
  ConfirmationStep confirmation_{model_, connection_, recorder_, deadlines_};

  std::optional<std::pair<double, double>>
      firstLook_;  ///< The room to the roofline and the model's time, when both were first known.
  double reservedSeconds_ = 0;
  double reservedAtSeconds_ = -1;
};

}  // namespace

void carryOutRun(Project& project, RunId run, const Setup& setup, const Model& model, std::span<const Space> spaces,
                 TargetConnection& connection, const Control& control) {
  TuningRun(project, run, setup, model, spaces, connection, control).carryOut();
}

}  // namespace temper::jobs
