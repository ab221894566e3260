#include "search/sharing.h"

#include <algorithm>
#include <limits>

namespace temper {

double expectedGainMs(const History& history, double weight) {
  constexpr int kRecentRounds = 3;
  constexpr double kTrustInRecent = 0.2;
  const std::optional<double> bestMs = history.bestMs();
  if (!bestMs) return std::numeric_limits<double>::infinity();

  const std::vector<int>& ranking = history.ranking();
  const int lastOld = std::max(history.size() - 1 - kRecentRounds * kRoundTrials, std::ranges::min(ranking));
  const int bestOld = *std::ranges::find_if(ranking, [&](int number) { return number <= lastOld; });
  const double recentGainMs = (history.msOf(bestOld) - *bestMs) / kRecentRounds;
  const double rounds = static_cast<double>(history.size()) / kRoundTrials;
  return weight * (kTrustInRecent * recentGainMs + (1 - kTrustInRecent) * *bestMs / rounds);
}

}  // namespace temper
