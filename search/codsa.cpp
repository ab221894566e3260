#include "search/codsa.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "search/moves.h"
#include "search/random_search.h"

namespace temper {
namespace {

constexpr int kParents = 3;         // Breeding draws on this many of the fastest points.
constexpr int kAttempts = 32;       // At making a legal, untried child.
constexpr double kMaxReheat = 3;    // A stall raises the temperature by at most this many times its base.
constexpr double kStallGain = 0.1;  // What a move without gain adds to the exploration factor.
constexpr double kJumpShare = 0.5;  // How often an exhausted neighbourhood is left by breeding.

struct Settings {
  explicit Settings(const Options& options)
      : startTrials(std::get<int64_t>(options.at("start_trials"))),
        patience(std::get<int64_t>(options.at("patience"))),
        memory(std::get<int64_t>(options.at("memory"))),
        temperature(std::get<double>(options.at("temperature"))),
        similarity(std::get<double>(options.at("similarity"))),
        annealing(std::get<bool>(options.at("annealing"))),
        adaptiveStep(std::get<bool>(options.at("adaptive_step"))),
        diversity(std::get<bool>(options.at("diversity"))) {}

  int64_t startTrials;
  int64_t patience;
  int64_t memory;
  double temperature;
  double similarity;
  bool annealing;
  bool adaptiveStep;
  bool diversity;
};

/// One way to leave a point: up or down an ordinal axis, or to one value of a categorical axis.
struct Heading {
  size_t axis = 0;
  int towards = 0;  ///< −1 or 1, or the categorical value.
};

std::vector<Heading> headingsOf(const Space& space, std::mt19937_64& random) {
  std::vector<Heading> headings;
  for (size_t axis = 0; axis < space.knobs.size(); ++axis) {
    const Knob& knob = space.knobs[axis];
    if (knob.ordinal) {
      headings.insert(headings.end(), {{axis, -1}, {axis, 1}});
      continue;
    }
    for (int value = 0; value < std::ssize(knob.values); ++value) headings.push_back({axis, value});
  }
  for (size_t left = headings.size(); left > 1; --left) std::swap(headings[left - 1], headings[below(left, random)]);
  return headings;
}

class Codsa final : public Strategy {
public:
  Codsa(const Options& options, uint64_t seed) : settings_(options), random_(seed) {}

  std::optional<Proposal> ask(const History& history, double progress) override {
    if (headings_.empty()) headings_ = headingsOf(history.space(), random_);
    const double reheat = std::min(static_cast<double>(stall_) / static_cast<double>(settings_.patience), kMaxReheat);
    temperature_ = settings_.annealing ? settings_.temperature * (1 - progress) * (1 + reheat) : 0;
    pending_.reset();

    std::optional<Proposal> proposal;
    if (history.size() >= settings_.startTrials && !history.ranking().empty()) {
      proposal = descend(history);
    } else if (2 * static_cast<int64_t>(history.size()) > settings_.startTrials) {
      proposal = breed(history);
    }
    if (!proposal) proposal = proposeAtRandom(history, random_);
    if (proposal) {
      proposal->reason.state["temperature"] = temperature_;
      proposal->reason.state["exploration"] = exploration();
    }
    return proposal;
  }

  void tell(const History& history) override {
    const int number = history.size() - 1;
    const History::Entry& entry = history.entries().back();
    if (pending_ && entry.point == pending_->point) judge(history, *pending_);
    pending_.reset();

    if (!history.ranking().empty() && history.ranking().front() == number) {
      current_ = number;
      stall_ = 0;
    } else if (history.size() > settings_.startTrials && ++stall_ % settings_.patience == 0) {
      // A walk that has found nothing for this long starts again from the best.
      if (!history.ranking().empty()) current_ = history.ranking().front();
    }
  }

private:
  struct Move {
    Point point;
    size_t heading = 0;
    Direction direction;
    bool repaired = false;
  };

  double exploration() const { return settings_.adaptiveStep ? exploration_ : 0; }

  /// A uniform crossover of two of the fastest points, with one knob drawn afresh.
  std::optional<Proposal> breed(const History& history) {
    const std::vector<int>& ranking = history.ranking();
    const std::vector<Knob>& knobs = history.space().knobs;
    if (ranking.empty() || knobs.empty()) return std::nullopt;
    const auto pick = [&] { return ranking[below(std::min<size_t>(ranking.size(), kParents), random_)]; };
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const int parent = pick();
      const Point& mate = history.pointOf(pick());
      Point child = history.pointOf(parent);
      for (size_t axis = 0; axis < child.size(); ++axis) {
        if (below(2, random_) == 0) child[axis] = mate[axis];
      }
      const size_t mutated = below(knobs.size(), random_);
      child[mutated] = below(knobs[mutated].values.size(), random_);
      if (const std::optional<Point> point = repaired(history, child, mutated)) {
        const std::string detail = describeMove(history.space(), history.pointOf(parent), *point);
        return Proposal{.point = *point, .reason = {.move = "breed", .detail = detail, .parent = parent}};
      }
    }
    return std::nullopt;
  }

  /// Steps from the current point, or else from the fastest point that still has an untried neighbour.
  std::optional<Proposal> descend(const History& history) {
    if (auto proposal = step(history)) return proposal;
    if (uniform(random_) < kJumpShare) {
      if (auto proposal = breed(history)) return proposal;
    }
    for (const int number : history.ranking()) {
      current_ = number;
      if (auto proposal = step(history)) return proposal;
    }
    return std::nullopt;
  }

  /// Takes the next heading that leads anywhere new. One like a recent failure is taken only if all are.
  std::optional<Proposal> step(const History& history) {
    if (exhausted_.contains(current_)) return std::nullopt;
    std::optional<Move> chosen;
    int skipped = 0;
    for (size_t turn = 0; turn < headings_.size(); ++turn) {
      std::optional<Move> move = follow(history, (cursor_ + turn) % headings_.size());
      if (!move) continue;
      const bool fresh = !likeRecentFailure(move->direction);
      if (fresh || !chosen) chosen = std::move(move);
      if (fresh) break;
      ++skipped;
    }
    if (!chosen) {
      exhausted_.insert(current_);
      return std::nullopt;
    }
    const Point& from = history.pointOf(current_);
    const size_t axis = headings_[chosen->heading].axis;
    const int length = history.space().knobs[axis].ordinal ? std::abs(chosen->point[axis] - from[axis]) : 1;
    pending_ = chosen;
    return Proposal{.point = chosen->point,
                    .reason = {.move = chosen->repaired ? "repair" : "step",
                               .detail = describeMove(history.space(), from, chosen->point),
                               .parent = current_,
                               .state = {{"step", length}, {"skipped", skipped}}}};
  }

  /// The indexes to try along a heading, in order.
  std::vector<int> stopsOf(const Knob& knob, int from, const Heading& heading) {
    if (!knob.ordinal) return heading.towards == from ? std::vector<int>() : std::vector{heading.towards};
    const int room = heading.towards < 0 ? from : static_cast<int>(knob.values.size()) - 1 - from;
    const int reach = settings_.adaptiveStep ? room : std::min(room, 1);
    const int wanted = 1 + static_cast<int>(exploration() * uniform(random_) * room);
    std::vector<int> stops;
    for (int length = std::min(wanted, reach); length >= 1; --length) stops.push_back(from + length * heading.towards);
    for (int length = wanted + 1; length <= reach; ++length) stops.push_back(from + length * heading.towards);
    return stops;
  }

  std::optional<Move> follow(const History& history, size_t index) {
    const Heading& heading = headings_[index];
    const Point& from = history.pointOf(current_);
    Point target = from;
    for (const int stop : stopsOf(history.space().knobs[heading.axis], from[heading.axis], heading)) {
      target[heading.axis] = stop;
      if (const std::optional<Point> point = repaired(history, target, heading.axis)) {
        return Move{.point = *point,
                    .heading = index,
                    .direction = directionOf(history.space(), from, *point),
                    .repaired = *point != target};
      }
    }
    return std::nullopt;
  }

  bool likeRecentFailure(const Direction& direction) const {
    return settings_.diversity && std::ranges::any_of(failures_, [&](const Direction& failure) {
             return cosine(direction, failure) >= settings_.similarity;
           });
  }

  /// Learns from the result of our own move.
  void judge(const History& history, const Move& move) {
    const std::optional<double> ms = history.entries().back().ms;
    const double currentMs = history.msOf(current_);
    if (ms && *ms < currentMs) {
      current_ = history.size() - 1;
      cursor_ = move.heading;
      exploration_ = 0;
      return;
    }
    cursor_ = move.heading + 1;
    exploration_ = std::min(exploration_ + kStallGain, 1.0);
    failures_.push_back(move.direction);
    if (std::ssize(failures_) > settings_.memory) failures_.pop_front();
    if (ms && temperature_ > 0 && uniform(random_) < std::exp(-std::log(*ms / currentMs) / temperature_)) {
      current_ = history.size() - 1;
    }
  }

  Settings settings_;
  std::mt19937_64 random_;
  std::vector<Heading> headings_;
  size_t cursor_ = 0;  ///< The heading to try first.
  int current_ = 0;    ///< The trial that the walk stands on.
  int64_t stall_ = 0;  ///< Trials since the last new best.
  double temperature_ = 0;
  double exploration_ = 1;
  std::deque<Direction> failures_;
  std::set<int> exhausted_;  ///< Trials with no untried neighbour.
  std::optional<Move> pending_;
};

}  // namespace

StrategyKind codsaKind() {
  return {
      .name = "codsa",
      .title = "CoDSA",
      .help = "Coordinate descent with dynamic simulated annealing, after a short evolutionary phase.",
      .options = {{"annealing", "Sometimes move to a slower schedule, to leave a local minimum.", true},
                  {"adaptive_step", "Take long steps early and when stalled, and short ones after a gain.", true},
                  {"diversity", "Pass over directions like those that failed lately.", true},
                  {"start_trials", "Trials of each kernel before the descent begins.", int64_t{8}, 1, 10'000},
                  {"temperature", "At first, a schedule that is slower by about this share is accepted one time in e.",
                   0.02, 0, 10},
                  {"patience", "Trials without a new best before the walk returns to the best.", int64_t{12}, 1,
                   10'000},
                  {"similarity", "The cosine from which two directions count as alike.", 0.9, 0, 1},
                  {"memory", "How many failed directions are remembered.", int64_t{16}, 1, 1000}},
      .make = [](const Options& options, uint64_t seed) -> std::unique_ptr<Strategy> {
        return std::make_unique<Codsa>(options, seed);
      }};
}

}  // namespace temper
