#include "app/gui/models/search_playback.h"

namespace temper::gui {

int SearchPlayback::steps() const {
  size_t most = 0;
  for (const Lane& lane : lanes) most = std::max(most, lane.trials.size());
  return static_cast<int>(most);
}

std::optional<int> bestOf(const SearchPlayback::Lane& lane, int step) {
  std::optional<int> best;
  for (int number = 0; number <= step && number < std::ssize(lane.trials); ++number) {
    const std::optional<double> ms = msOf(lane.trials[number].outcome);
    if (ms && (!best || ms < msOf(lane.trials[*best].outcome))) best = number;
  }
  return best;
}

std::optional<int> currentPointOf(const SearchPlayback::Lane& lane, int step) {
  if (step >= std::ssize(lane.trials)) return bestOf(lane, step);
  const Reason& reason = lane.trials[step].reason;
  if (reason.state.contains("accepted") && reason.state.at("accepted") != 0) return step;
  return reason.move == Move::Evolve ? std::nullopt : reason.parent;
}

}  // namespace temper::gui
