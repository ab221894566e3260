#include "search/session.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/support/error.h"
#include "core/support/stopwatch.h"
#include "core/tuning/statistics.h"
#include "search/front_aim.h"
#include "search/task_scheduler.h"

namespace temper {
namespace {

/// How many proposals wait while one is measured. Each one more takes the budget further from the kernels that have
/// most to gain. Of several workers, each needs one in hand and one to go on with, since trials end out of turn.
int aheadOf(const Measurer& measurer) {
  const int width = measurer.width();
  return std::max(std::min(measurer.lookahead(), kMostAhead * width), width > 1 ? 2 * width - 1 : 0);
}

}  // namespace

Session::Session(std::vector<Task> tasks, const SearchSettings& settings)
    : budget_(settings.budget),
      goal_(settings.goal),
      prepare_(strategyNamed(settings.strategy).prepare),
      options_(parseOptions(strategyNamed(settings.strategy).options, settings.options)),
      seeds_(settings.seed) {
  const StrategyMaker make = prepare_(options_);
  for (Task& task : tasks) {
    const auto why = task.space.whyIllegal(task.space.defaults);
    if (why && !task.space.listed && !task.space.defaults.empty()) bug("a default schedule is illegal: " + *why);
    History history(task.space, settings.goal);
    searches_.push_back({.task = std::move(task), .history = std::move(history), .strategy = make(seeds_())});
  }
}

Session::Search& Session::searchOf(int kernel) {
  const auto search = std::ranges::find(searches_, kernel, [](const Search& each) { return each.task.kernel; });
  if (search == searches_.end()) throw InputError("the run has a trial of kernel {}, which has no knobs", kernel);
  return *search;
}

Insight Session::insight(int kernel, std::span<const Point> points) {
  const Search& search = searchOf(kernel);
  return search.strategy->insight(search.history, points);
}

void Session::replay(const Trial& trial) {
  Search& search = searchOf(trial.kernel);
  // The answer is known. Asking moves the strategy's random numbers and its walk on, as it did the first time.
  ask(search, trial.progress);
  tell(search, trial);
}

void Session::replay(std::span<const Trial> trials, Measurer& measurer) {
  const int ahead = aheadOf(measurer);
  auto unasked = trials.begin();
  for (const Trial& trial : trials) {
    for (; unasked != trials.end() && std::ssize(queue_) <= ahead && !searchOf(unasked->kernel).waiting; ++unasked) {
      Search& search = searchOf(unasked->kernel);
      ask(search, unasked->progress);
      search.waiting = true;
      queue_.emplace_back(&search, *unasked);
    }
    if (unasked == trials.end()) propose(measurer, progress(trial.seconds));
    Search& search = *queue_.front().first;
    queue_.pop_front();
    search.waiting = false;
    tell(search, trial);
  }
}

std::optional<Trial> Session::step(Measurer& measurer, const std::function<double()>& seconds) {
  const double spent = progress(seconds());
  if (spent >= 1 && (budget_.trials || budget_.seconds)) {
    stopReason_ = budget_.trials && trials_ >= *budget_.trials ? StopReason::Trials : StopReason::Time;
    return std::nullopt;
  }
  propose(measurer, spent);
  if (queue_.empty()) {
    const auto converged = [this](const Search& search) { return stopReasonOf(search) == StopReason::Convergence; };
    stopReason_ = std::ranges::any_of(searches_, converged) ? StopReason::Convergence : StopReason::Exhaustion;
    return std::nullopt;
  }
  auto [search, trial] = std::move(queue_.front());
  queue_.pop_front();
  search->waiting = false;
  const int idle = std::min(measurer.idleCores(), kMostAhead * measurer.width());
  if (const int guesses = idle - static_cast<int>(queue_.size()); guesses > 0) {
    for (const Point& point : search->strategy->foresee(search->history, guesses)) {
      Candidate guess = candidateOf(*search, search->task.space.scheduleAt(point));
      guess.guess = true;
      measurer.expect(guess);
    }
  }
  trial.outcome = measurer.measure(candidateOf(*search, trial.schedule));
  tell(*search, trial);
  trial.reason.state.merge(search->strategy->verdict());
  trial.seconds = seconds();
  trial.modelMs = modelMs();
  return trial;
}

void Session::propose(Measurer& measurer, double progress) {
  const int ahead = aheadOf(measurer);
  while (std::ssize(queue_) <= ahead && (!budget_.trials || trials_ + std::ssize(queue_) < *budget_.trials)) {
    Search* search = next();
    if (!search) return;
    const Stopwatch choosing;
    std::optional<Proposal> proposal = ask(*search, progress);
    if (!proposal) {
      std::mt19937_64 any(trials_);
      search->stopReason = search->history.sampleUntried(any) ? StopReason::Convergence : StopReason::Exhaustion;
      continue;
    }
    search->waiting = true;
    queue_.emplace_back(search, Trial{.kernel = search->task.kernel,
                                      .number = search->history.size(),
                                      .schedule = search->task.space.scheduleAt(proposal->point),
                                      .reason = std::move(proposal->reason),
                                      .progress = progress,
                                      .proposalMs = choosing.seconds() * 1e3});
    if (ahead > 0) measurer.expect(candidateOf(*search, queue_.back().second.schedule));
  }
}

Candidate Session::candidateOf(const Search& search, Schedule schedule) {
  return {.kernel = search.task.kernel,
          .schedule = std::move(schedule),
          .anchorMs = search.anchorMs,
          .bestMs = search.history.bestMs()};
}

std::optional<StopReason> Session::stopReasonOf(const Search& search) const {
  if (search.stopReason) return search.stopReason;
  if (search.task.hintsOnly) return opening(search) ? std::nullopt : std::optional(StopReason::Exhaustion);
  const bool stalled = budget_.converge && search.history.stall() >= *budget_.converge;
  return stalled && !opening(search) ? std::optional(StopReason::Convergence) : std::nullopt;
}

double Session::progress(double seconds) const {
  const auto shareOf = [](double spent, double limit) { return spent >= limit ? 1 : spent / limit; };
  if (budget_.converge && !budget_.trials && !budget_.seconds) {
    const auto stalled = [this](const Search& search) {
      return search.task.hintsOnly || search.history.stall() >= *budget_.converge;
    };
    return shareOf(static_cast<double>(std::ranges::count_if(searches_, stalled)),
                   static_cast<double>(searches_.size()));
  }
  const double byTrials =
      budget_.trials ? shareOf(static_cast<double>(trials_), static_cast<double>(*budget_.trials)) : 0;
  if (!budget_.seconds) return byTrials;
  return std::max(byTrials, shareOf(seconds, std::max(*budget_.seconds - reservedSeconds_, *budget_.seconds / 2)));
}

std::optional<Proposal> Session::opening(const Search& search) {
  const Space& space = search.task.space;
  const auto offer = [&](const Schedule& schedule, const Reason& reason) -> std::optional<Proposal> {
    const std::optional<Point> point = space.pointOf(schedule);
    if (!point || search.history.tried(*point) || !search.history.legal(*point)) return std::nullopt;
    return Proposal{.point = *point, .reason = reason};
  };
  if (auto proposal = offer(space.defaults, {.move = Move::Default})) return proposal;
  for (const Hint& hint : search.task.hints) {
    if (auto proposal = offer(hint.schedule, {.move = Move::Hint, .detail = hint.origin})) return proposal;
  }
  return std::nullopt;
}

std::optional<Proposal> Session::ask(Search& search, double progress) {
  if (auto proposal = opening(search)) return proposal;
  if (goal_.tradeOffs.empty()) return search.strategy->ask(search.history, progress);
  // A strategy that has converged for one aim may go on for another.
  constexpr int kMostAims = 16;
  if (search.aims == 0 || search.history.size() % kTrialsPerAim == 0) aim(search);
  std::optional<Proposal> proposal;
  for (int aims = 0; !(proposal = search.strategy->ask(search.history, progress)) && aims < kMostAims; ++aims)
    aim(search);
  return proposal;
}

/// A new strategy is told all the trials so far, at their costs under the new aim.
void Session::aim(Search& search) {
  search.history = History(search.task.space, goal_, aimAtFront(search.trials, goal_, search.aims++, seeds_));
  search.strategy = prepare_(options_)(seeds_());
  for (const Trial& trial : search.trials) {
    search.history.add(trial.schedule, trial.outcome);
    search.strategy->tell(search.history);
  }
}

void Session::tell(Search& search, const Trial& trial) {
  search.history.add(trial.schedule, trial.outcome);
  search.strategy->tell(search.history);
  if (!goal_.tradeOffs.empty()) search.trials.push_back(trial);
  if (trial.schedule == search.task.space.defaults) search.anchorMs = msOf(trial.outcome);
  const auto* timed = std::get_if<Timed>(&trial.outcome);
  if (timed && !timed->anchorMs.empty() && search.anchorMs > 0) {
    search.anchorSamplesMs.push_back(median(timed->anchorMs));
    search.pace = median(search.anchorSamplesMs) / *search.anchorMs;
  }
  last_ = &search - searches_.data();
  ++trials_;
}

Session::Search* Session::next() {
  // Every default first, so that the whole model has a time; then hints; then a round where most is to be gained.
  const auto urgency = [this](const Search& search) {
    const int size = search.history.size();
    const bool inRound =
        &search == &searches_[last_] && size % kRoundTrials != 0 && size > 1 + std::ssize(search.task.hints);
    return std::tuple(!stopReasonOf(search) && !search.waiting, size == 0, opening(search).has_value(), inRound,
                      expectedGainMs(search.history, search.task.weight * search.pace, search.floorMs / search.pace),
                      -size);
  };
  Search* chosen = nullptr;
  decltype(urgency(*chosen)) highest{true, false, false, false, -1, 0};
  for (Search& search : searches_) {
    const auto own = urgency(search);
    if (own <= highest) continue;
    highest = own;
    chosen = &search;
  }
  return chosen;
}

std::optional<double> Session::modelMs() const {
  double totalMs = 0;
  for (const Search& search : searches_) {
    const std::optional<double> bestMs = search.history.resultMs();
    if (!bestMs) return std::nullopt;
    totalMs += search.task.weight * *bestMs;
  }
  return totalMs;
}

}  // namespace temper
