#include "search/task_scheduler.h"

#include <algorithm>
#include <limits>

namespace temper {

double expectedGainMs(const History& history, double weight, double floorMs) {
  constexpr int kRecentRounds = 3;
  constexpr double kTrustInRecent = 0.2;
  // The floor is itself a noisy measurement, so no kernel is given up for good.
  constexpr double kLeastRoom = 0.05;
  const std::optional<double> bestMs = history.bestMs();
  if (!bestMs) return std::numeric_limits<double>::infinity();

  const std::vector<int>& ranking = history.ranking();
  const int lastOld = std::max(history.size() - 1 - kRecentRounds * kRoundTrials, std::ranges::min(ranking));
  const int bestOld = *std::ranges::find_if(ranking, [&](int number) { return number <= lastOld; });
  const double recentGainMs = (history.msOf(bestOld) - *bestMs) / kRecentRounds;
  const double rounds = static_cast<double>(history.size()) / kRoundTrials;
  const double roomMs = std::max(*bestMs - floorMs, kLeastRoom * *bestMs);
  return weight * (kTrustInRecent * recentGainMs + (1 - kTrustInRecent) * roomMs / rounds);
}

}  // namespace temper
