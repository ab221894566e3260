#include "search/droplet.h"

#include <algorithm>

#include "search/moves.h"
#include "search/random_search.h"

namespace temper {
namespace {

class Droplet final : public Strategy {
public:
  Droplet(const Options& options, uint64_t seed)
      : batch_(countIn(options, "batch")),
        significance_(numberIn(options, "significance")),
        restarts_(switchIn(options, "restart")),
        random_(seed) {}

  std::optional<Proposal> ask(const History& history, double /*progress*/) override {
    if (!begun_ && !history.ranking().empty()) moveTo(history, history.ranking().front());
    while (current_) {
      for (const auto& [point, length] : neighbours_) {
        if (history.tried(point)) continue;
        return Proposal{.point = point,
                        .reason = {.move = Move::Step,
                                   .detail = describeMove(history.space(), history.pointOf(*current_), point),
                                   .parent = current_,
                                   .state = {{"step", length}, {"p", p_}}}};
      }
      if (const std::optional<int> next = winner(history)) {
        moveTo(history, *next);
      } else if (restarts_) {
        current_.reset();
      } else {
        return std::nullopt;
      }
    }
    return proposeAtRandom(history, random_);
  }

  std::vector<Point> foresee(const History& history, int count) const override {
    std::vector<Point> points;
    for (const auto& [point, length] : neighbours_) {
      if (current_ && !history.tried(point) && std::ssize(points) <= count) points.push_back(point);
    }
    if (!points.empty()) points.erase(points.begin());  // It has just been proposed.
    return points;
  }

  void tell(const History& history) override {
    const int number = history.size() - 1;
    if (!history.entries().back().ms || !history.entries().back().point) return;
    if (current_) {
      measured_.push_back(number);
    } else if (begun_) {
      moveTo(history, number);
    }
  }

private:
  struct Neighbour {
    Point point;
    int length = 1;
  };

  /// Takes every step of 1, and fills the batch with steps of 2, 3 and so on.
  void moveTo(const History& history, int number) {
    begun_ = true;
    current_ = number;
    measured_.clear();
    neighbours_.clear();
    const Point& from = history.pointOf(number);
    const std::vector<Knob>& knobs = history.space().knobs;
    for (size_t axis = 0; axis < knobs.size(); ++axis) {
      Point to = from;
      for (to[axis] = 0; to[axis] < std::ssize(knobs[axis].values); ++to[axis]) {
        if (history.tried(to) || !history.legal(to)) continue;
        neighbours_.push_back({to, knobs[axis].ordinal ? std::abs(to[axis] - from[axis]) : 1});
      }
    }
    shuffle(neighbours_, random_);
    std::ranges::stable_sort(neighbours_, {}, &Neighbour::length);
    const auto kept = std::max<int64_t>(std::ranges::count(neighbours_, 1, &Neighbour::length), batch_);
    neighbours_.resize(std::min(kept, std::ssize(neighbours_)));
  }

  std::optional<int> winner(const History& history) {
    const auto sampleAt = [&](int number) { return history.entries()[number].sample; };
    const Sample own = sampleAt(current_.value());
    std::ranges::stable_sort(measured_, {}, [&](int number) { return sampleAt(number).mean; });
    for (const int neighbour : measured_) {
      p_ = welchTest(sampleAt(neighbour), own);
      if (sampleAt(neighbour).mean < own.mean && p_ <= significance_) return neighbour;
    }
    p_ = 1;
    return std::nullopt;
  }

  int batch_;
  double significance_;
  bool restarts_;
  std::mt19937_64 random_;
  bool begun_ = false;
  std::optional<int> current_;  ///< The trial that the descent stands on.
  std::vector<Neighbour> neighbours_;
  std::vector<int> measured_;  ///< Those of them that have worked.
  double p_ = 1;               ///< With which the current point won.
};

}  // namespace

StrategyKind dropletKind() {
  return {.name = "droplet",
          .title = "Droplet",
          .help = "Coordinate descent to neighbours that a t-test finds faster. It stops when there is none.",
          .options = {{"batch", "Where a point has fewer neighbours than this, longer steps make up the number.",
                       int64_t{16}, 1, 10'000},
                      {"significance", "The greatest p with which a faster neighbour wins.", 0.05, 0, 1},
                      {"restart", "Go on from a random schedule where the descent would stop.", false}},
          .prepare = [](const Options& options) -> StrategyMaker {
            return [options](uint64_t seed) { return std::make_unique<Droplet>(options, seed); };
          }};
}

}  // namespace temper
