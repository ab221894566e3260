#include "search/codsa.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>

#include "search/moves.h"
#include "search/random_search.h"
#include "search/surrogate.h"

namespace temper {
namespace {

constexpr double kMaxReheat = 3;  // A stall raises the temperature by at most this many times its base.
constexpr double kExplorationKeptAfterGain = 0.5;
constexpr double kExplorationAddedAfterLoss = 0.25;

constexpr size_t kParents = 8;  // Children are bred from so many of the fastest trials.
constexpr double kChanceOfCrossing = 0.5;
constexpr double kChanceOfImmigrant = 0.1;
constexpr double kChanceOfAnotherMutation = 0.5;

struct CodsaSettings {
  explicit CodsaSettings(const Options& options)
      : startTrials(switchIn(options, "global") ? countIn(options, "start_trials") : 0),
        patience(countIn(options, "patience")),
        memory(countIn(options, "memory")),
        offspring(switchIn(options, "global") ? countIn(options, "brood") : 0),
        temperature(switchIn(options, "annealing") ? numberIn(options, "temperature") : 0),
        similarity(numberIn(options, "similarity")),
        exploration(switchIn(options, "adaptive_step") ? numberIn(options, "exploration") : 0),
        diversity(switchIn(options, "diversity")),
        model(switchIn(options, "model")) {}

  int startTrials;
  int patience;
  int memory;
  int offspring;
  double temperature;
  double similarity;
  double exploration;
  bool diversity;
  bool model;
};

struct MoveCandidate {
  Point point;
  int parent = 0;
  Move kind = Move::Step;
  int length = 0;  ///< Of a step, and 0 for a child.
};

Direction directionOf(const History& history, const MoveCandidate& move) {
  return directionOf(history.space(), history.pointOf(move.parent), move.point);
}

std::vector<Point> pointsOf(std::span<const MoveCandidate> moves) {
  std::vector<Point> points(moves.size());
  std::ranges::transform(moves, points.begin(), &MoveCandidate::point);
  return points;
}

/// A few dozen trials cannot teach the surrogate hundreds of knobs, so it chooses among what the Space expects most of.
std::vector<MoveCandidate> shortlisted(const History& history, std::span<const MoveCandidate> moves) {
  constexpr size_t kShortlist = 8;
  std::vector<MoveCandidate> kept;
  for (const size_t index : history.mostPromising(pointsOf(moves), kShortlist)) kept.push_back(moves[index]);
  return kept;
}

class Codsa final : public Strategy {
public:
  Codsa(const Options& options, uint64_t seed) : settings_(options), random_(seed) {}

  std::optional<Proposal> ask(const History& history, double progress) override {
    const double reheat = std::min(static_cast<double>(stall_) / settings_.patience, kMaxReheat);
    temperature_ = settings_.temperature * (1 - progress) * (1 + reheat);
    pending_.reset();
    runnersUp_.clear();
    insight_ = {};

    const bool drawing = history.ranking().empty() || 2 * history.size() < settings_.startTrials;
    insight_.warmingUp = drawing;
    std::optional<Proposal> proposal = drawing ? std::nullopt : choose(history);
    if (!proposal) proposal = proposeAtRandom(history, random_);
    if (proposal) {
      proposal->reason.state["temperature"] = temperature_;
      proposal->reason.state["exploration"] = exploration();
    }
    return proposal;
  }

  std::vector<Point> foresee(const History& /*history*/, int count) const override {
    std::vector<Point> points;
    for (const auto& [promise, point] : runnersUp_ | std::views::take(count)) points.push_back(point);
    return points;
  }

  Insight insight(const History& history, std::span<const Point> points) const override {
    Insight insight = insight_;
    if (settings_.model && pending_) insight.belief = surrogate_.belief(history, points);
    return insight;
  }

  void tell(const History& history) override {
    verdict_.clear();
    if (pending_ && history.entries().back().point == pending_->point) judge(history, *pending_);
    pending_.reset();
    if (history.ranking().empty()) return;
    const int best = history.ranking().front();
    stall_ = best == history.size() - 1 ? 0 : stall_ + 1;
    // A walk that has found nothing for this long starts again from the best.
    if (stall_ % settings_.patience == 0 || history.size() <= settings_.startTrials) current_ = best;
  }

  std::map<std::string, double> verdict() const override { return verdict_; }

private:
  double exploration() const { return settings_.exploration * exploration_; }

  std::optional<Proposal> choose(const History& history) {
    std::vector<MoveCandidate> moves =
        history.size() < settings_.startTrials ? std::vector<MoveCandidate>() : steps(history);
    Reason reason;
    insight_.reach = pointsOf(moves);
    passOverRepeats(history, moves, reason);
    if (moves.empty() || stall_ >= settings_.patience) breed(history, moves);
    for (size_t place = 0; moves.empty() && place < std::min(history.ranking().size(), kParents); ++place) {
      current_ = history.ranking()[place];
      moves = steps(history);
      insight_.reach = pointsOf(moves);
    }
    if (moves.empty()) return std::nullopt;

    if (settings_.model && history.space().estimate) moves = shortlisted(history, moves);
    size_t chosen = below(moves.size(), random_);
    if (settings_.model) {
      surrogate_.fit(history);
      const std::vector<Point> points = pointsOf(moves);
      const std::vector<double> promise = surrogate_.promise(history, points);
      chosen = std::ranges::max_element(promise) - promise.begin();
      reason.state["promise"] = promise[chosen];
      for (size_t other = 0; other < points.size(); ++other) {
        if (points[other] != moves[chosen].point) runnersUp_.emplace(promise[other], points[other]);
      }
    }
    const MoveCandidate& move = pending_.emplace(std::move(moves[chosen]));
    reason.move = move.kind;
    reason.detail = describeMove(history.space(), history.pointOf(move.parent), move.point);
    reason.parent = move.parent;
    if (move.length > 0) reason.state["step"] = move.length;
    return Proposal{move.point, reason};
  }

  /// Every untried point that lies within reach of the current one along a single axis.
  std::vector<MoveCandidate> steps(const History& history) const {
    const std::vector<Knob>& knobs = history.space().knobs;
    const Point& from = history.pointOf(current_);
    std::vector<MoveCandidate> moves;
    for (size_t axis = 0; axis < knobs.size(); ++axis) {
      const int count = static_cast<int>(knobs[axis].values.size());
      const int reach = 1 + static_cast<int>(exploration() * (count - 1));
      Point to = from;
      for (to[axis] = 0; to[axis] < count; ++to[axis]) {
        const int length = knobs[axis].ordinal ? std::abs(to[axis] - from[axis]) : 1;
        if (to[axis] == from[axis] || length > reach) continue;
        if (std::optional<Point> point = repaired(history, to, axis)) {
          const Move kind = *point == to ? Move::Step : Move::Repair;
          moves.push_back({std::move(*point), current_, kind, length});
        }
      }
    }
    return moves;
  }

  /// Drops the moves that are like a recent failure, unless all are. The reason says how many, and how alike.
  void passOverRepeats(const History& history, std::vector<MoveCandidate>& moves, Reason& reason) {
    double closest = 0;
    const auto repeats = [&](const MoveCandidate& move) {
      const Direction direction = directionOf(history, move);
      double similarity = -1;
      for (const Direction& failure : failures_) similarity = std::max(similarity, cosine(direction, failure));
      closest = std::max(closest, similarity);
      return similarity >= settings_.similarity;
    };
    const bool skips = settings_.diversity && !std::ranges::all_of(moves, repeats);
    for (const MoveCandidate& move : moves) {
      if (skips && repeats(move)) insight_.skipped.push_back(move.point);
    }
    const size_t skipped = skips ? std::erase_if(moves, repeats) : 0;
    reason.state["skipped"] = static_cast<double>(skipped);
    if (skipped > 0) reason.state["cosine"] = closest;
  }

  /// Adds children of the fastest trials.
  void breed(const History& history, std::vector<MoveCandidate>& moves) {
    const Space& space = history.space();
    const std::vector<int>& ranking = history.ranking();
    const auto pick = [&] { return ranking[below(1 + below(std::min(ranking.size(), kParents), random_), random_)]; };
    for (int attempt = 0; attempt < settings_.offspring; ++attempt) {
      const int parent = pick();
      Point child = history.pointOf(parent);
      if (uniform(random_) < kChanceOfCrossing) child = crossed(child, history.pointOf(pick()), random_);
      if (uniform(random_) < kChanceOfImmigrant) child = space.sample(random_);
      size_t axis = mutate(space, child, random_);
      while (uniform(random_) < kChanceOfAnotherMutation) axis = mutate(space, child, random_);
      if (std::optional<Point> point = repaired(history, child, axis)) {
        moves.push_back({std::move(*point), parent, Move::Breed});
      }
    }
  }

  /// Learns from the result of our own move.
  void judge(const History& history, const MoveCandidate& move) {
    const std::optional<double> ms = history.entries().back().ms;
    const double currentMs = history.msOf(current_);
    if (ms) verdict_ = {{"change", *ms / currentMs - 1}, {"accepted", *ms < currentMs}};
    if (ms && *ms < currentMs) {
      current_ = history.size() - 1;
      exploration_ *= kExplorationKeptAfterGain;
      return;
    }
    exploration_ = std::min(exploration_ + kExplorationAddedAfterLoss, 1.0);
    if (move.length > 0) failures_.push_back(directionOf(history, move));
    if (std::ssize(failures_) > settings_.memory) failures_.pop_front();
    if (!ms || temperature_ <= 0) return;
    const double chance = verdict_["chance"] = std::exp(-std::log(*ms / currentMs) / temperature_);
    if (uniform(random_) >= chance) return;
    verdict_["accepted"] = 1;
    current_ = history.size() - 1;
  }

  CodsaSettings settings_;
  std::mt19937_64 random_;
  Surrogate surrogate_;
  int current_ = 0;  ///< The trial that the walk stands on.
  int stall_ = 0;    ///< Trials since the last new best.
  double temperature_ = 0;
  double exploration_ = 1;
  std::deque<Direction> failures_;
  std::optional<MoveCandidate> pending_;
  std::map<std::string, double> verdict_;
  Insight insight_;
  std::map<double, Point, std::greater<>> runnersUp_;  ///< To the latest proposal, by their promise.
};

}  // namespace

StrategyKind codsaKind() {
  return {.name = "codsa",
          .title = "CoDSA",
          .help = "Coordinate descent with dynamic simulated annealing, from starting points that evolution finds.",
          .options = {{"annealing", "Sometimes move to a slower schedule, to leave a local minimum.", true},
                      {"adaptive_step", "Take long steps early and when stalled, and shorter ones after a gain.", true},
                      {"diversity", "Skip directions that resemble those that failed recently.", true},
                      {"global", "Breed new starting points from the fastest trials, at first and when stalled.", true},
                      {"model", "Let a Gaussian process choose among the moves. Otherwise chance does.", true},
                      {"start_trials", "Trials of each kernel before the descent begins.", int64_t{10}, 1, 10'000},
                      {"brood", "How many children are bred for each choice.", int64_t{64}, 1, 10'000},
                      {"temperature",
                       "At the start, a schedule that is slower by about this share is accepted with probability 1/e.",
                       0.1, 0, 10},
                      {"exploration", "The longest step, as a share of a knob's range.", 1.0, 0, 1},
                      {"patience", "Trials without a new best that count as a stall.", int64_t{12}, 1, 10'000},
                      {"similarity", "The cosine from which two directions count as alike.", 0.9, 0, 1},
                      {"memory", "How many failed directions are remembered.", int64_t{4}, 1, 1000}},
          .prepare = [](const Options& options) -> StrategyMaker {
            return [options](uint64_t seed) { return std::make_unique<Codsa>(options, seed); };
          }};
}

}  // namespace temper
