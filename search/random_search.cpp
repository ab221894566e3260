#include "search/random_search.h"

namespace temper {
namespace {

class RandomSearch final : public Strategy {
public:
  explicit RandomSearch(uint64_t seed) : random_(seed) {}

  std::optional<Proposal> ask(const History& history, double /*progress*/) override {
    return proposeAtRandom(history, random_);
  }

  std::vector<Point> foresee(const History& history, int count) const override {
    std::mt19937_64 later = random_;
    std::vector<Point> points;
    for (std::optional<Point> point; std::ssize(points) < count && (point = history.sampleUntried(later));)
      points.push_back(*point);
    return points;
  }

private:
  std::mt19937_64 random_;
};

}  // namespace

std::optional<Proposal> proposeAtRandom(const History& history, std::mt19937_64& random) {
  std::optional<Point> point = history.sampleUntried(random);
  if (!point) return std::nullopt;
  return Proposal{.point = std::move(*point), .reason = {.move = Move::Random}};
}

StrategyKind randomSearchKind() {
  return {.name = "random",
          .title = "Random",
          .help = "Draws legal schedules uniformly. The baseline that any other strategy must beat.",
          .prepare = [](const Options&) -> StrategyMaker {
            return [](uint64_t seed) { return std::make_unique<RandomSearch>(seed); };
          }};
}

}  // namespace temper
