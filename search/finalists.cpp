#include "search/finalists.h"

#include <algorithm>

namespace temper {

int64_t finalistsAfter(int64_t trials) {
  // Fewer trials give luck fewer chances, and a short search should not spend most of its time here.
  constexpr int64_t kTrialsPerFinalist = 12;
  return std::clamp<int64_t>(trials / kTrialsPerFinalist, 2, 4);
}

std::optional<Choice> chooseFinalist(std::span<const Trial> trials, const Space& space, Measurer& measurer,
                                     const FinalistRecorder& record) {
  constexpr double kClearlyFaster = 0.995;
  const int64_t finalists = finalistsAfter(std::ssize(trials));

  std::optional<double> anchorMs;
  std::vector<std::pair<double, const Trial*>> ranking;
  for (const Trial& trial : trials) {
    const std::optional<double> ms = msOf(trial.outcome);
    if (trial.schedule == space.defaults) {
      anchorMs = ms;
    } else if (ms && !space.whyIllegal(trial.schedule)) {
      ranking.emplace_back(*ms, &trial);
    }
  }
  std::ranges::sort(ranking);

  std::optional<Choice> choice;
  int confirmed = 0;
  for (const auto& [firstMs, trial] : ranking) {
    const bool promising = confirmed < finalists && (!anchorMs || firstMs < *anchorMs * kClearlyFaster);
    const bool earlierBest = trial->reason.move == Move::Hint && trial->reason.detail.empty();
    if (!promising && !earlierBest) continue;
    const Outcome outcome = measurer.measure(
        {.kernel = trial->kernel, .schedule = trial->schedule, .anchorMs = anchorMs, .finalist = true});
    record(*trial, outcome);
    const std::optional<double> ms = msOf(outcome);
    if (!ms) continue;
    ++confirmed;
    if (choice && choice->ms <= *ms) continue;
    const bool fastest = trial == ranking.front().second;
    choice = {.schedule = trial->schedule,
              .ms = *ms,
              .note = fastest ? "" : "won when the finalists were measured again",
              .interval = intervalOf(std::get<Timed>(outcome))};
  }
  if (anchorMs && (!choice || choice->ms > *anchorMs * kClearlyFaster)) {
    const bool challenged = !ranking.empty() && ranking.front().first < *anchorMs;
    choice = {.schedule = space.defaults,
              .ms = *anchorMs,
              .note = challenged ? "keeps its default: no finalist was faster when measured again" : ""};
  }
  return choice;
}

std::optional<Choice> chooseFastest(std::span<const Trial> trials, Measurer& measurer, const FinalistRecorder& record) {
  std::vector<std::pair<double, const Trial*>> ranking;
  for (const Trial& trial : trials) {
    if (const std::optional<double> ms = msOf(trial.outcome)) ranking.emplace_back(*ms, &trial);
  }
  std::ranges::sort(ranking);
  ranking.resize(std::min(std::ssize(ranking), finalistsAfter(std::ssize(trials))));
  std::string note;
  for (const auto& [ms, trial] : ranking) {
    const Outcome outcome = measurer.measure({.kernel = trial->kernel, .schedule = trial->schedule, .finalist = true});
    record(*trial, outcome);
    if (msOf(outcome)) return Choice{.schedule = trial->schedule, .ms = ms, .note = note};
    note = "a faster one failed its check";
  }
  return std::nullopt;
}

}  // namespace temper
