#include "search/greedy.h"

#include <algorithm>

#include "search/moves.h"
#include "search/random_search.h"

namespace temper {
namespace {

std::vector<Point> untriedNeighboursOfBest(const History& history) {
  const Point& from = history.pointOf(history.ranking().front());
  std::vector<Point> neighbours;
  for (size_t axis = 0; axis < from.size(); ++axis) {
    Point to = from;
    for (to[axis] = 0; to[axis] < std::ssize(history.space().knobs[axis].values); ++to[axis]) {
      if (!history.tried(to) && history.legal(to)) neighbours.push_back(to);
    }
  }
  return neighbours;
}

class Greedy final : public Strategy {
public:
  explicit Greedy(uint64_t seed) : random_(seed) {}

  std::optional<Proposal> ask(const History& history, double /*progress*/) override {
    if (history.ranking().empty()) return proposeAtRandom(history, random_);
    const Space& space = history.space();
    const int best = history.ranking().front();
    const Point& from = history.pointOf(best);
    std::vector<Point> neighbours = untriedNeighboursOfBest(history);
    if (neighbours.empty()) return std::nullopt;
    shuffle(neighbours, random_);
    const Point& chosen = neighbours[history.mostPromising(neighbours, 1).front()];
    return Proposal{chosen, {.move = Move::Step, .detail = describeMove(space, from, chosen), .parent = best}};
  }

  std::vector<Point> foresee(const History& history, int count) const override {
    if (history.ranking().empty()) return {};
    std::vector<Point> neighbours = untriedNeighboursOfBest(history);
    neighbours.resize(std::min<size_t>(neighbours.size(), count));
    return neighbours;
  }

private:
  std::mt19937_64 random_;
};

}  // namespace

StrategyKind greedyKind() {
  return {.name = "greedy",
          .title = "Greedy",
          .help = "Changes one knob of the best schedule at a time, and stops when no change gains.",
          .prepare = [](const Options&) -> StrategyMaker {
            return [](uint64_t seed) { return std::make_unique<Greedy>(seed); };
          }};
}

}  // namespace temper
