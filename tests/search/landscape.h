#pragma once

#include <cmath>

#include "search/session.h"

namespace temper::test {

inline Knob countingKnob(const std::string& name, int64_t values) {
  Knob knob{.name = name};
  for (int64_t value = 0; value < values; ++value) knob.values.emplace_back(value);
  return knob;
}

inline int64_t valueOf(const Schedule& schedule, const std::string& knob) {
  return std::get<int64_t>(schedule.at(knob));
}

/// Three ordinal knobs, two of which a rule ties, and a categorical one.
inline Space testSpace(int64_t values) {
  return {.knobs = {countingKnob("x", values),
                    countingKnob("y", values),
                    countingKnob("z", values),
                    {.name = "order", .values = {"ab", "ba", "both"}, .ordinal = false}},
          .defaults = {{"x", 0}, {"y", 0}, {"z", 0}, {"order", "ab"}},
          .rule = [values](const Schedule& schedule) -> std::optional<std::string> {
            if (valueOf(schedule, "x") + valueOf(schedule, "y") <= values) return std::nullopt;
            return "too many registers";
          }};
}

/// A rippled bowl over testSpace, whose lowest point costs 1.
inline double bowlMs(const Schedule& schedule) {
  double ms = schedule.at("order") == KnobValue("ba") ? 1 : 1.2;
  for (const auto& [knob, best] : {std::pair{"x", 9}, {"y", 5}, {"z", 12}}) {
    const auto distance = static_cast<double>(std::abs(valueOf(schedule, knob) - best));
    ms += 0.04 * distance + 0.05 * std::fmod(distance, 2);
  }
  return ms;
}

using Cost = std::function<std::optional<double>(const Schedule&)>;

inline Outcome outcomeOf(std::optional<double> ms) {
  return ms ? Outcome(Timed{.ms = *ms}) : Outcome(Failed{.reason = "it broke"});
}

struct TileTraversal {
  History history;
  std::vector<Reason> reasons;
};

/// Lets a strategy spend up to `trials`.
inline TileTraversal traversal(const std::string& name, const std::map<std::string, std::string>& options,
                               uint64_t seed, const Space& space, const Cost& cost, int trials) {
  const StrategyKind& kind = strategyNamed(name);
  const std::unique_ptr<Strategy> strategy = kind.prepare(parseOptions(kind.options, options))(seed);
  TileTraversal result{.history = History(space)};
  for (int number = 0; number < trials; ++number) {
    const std::optional<Proposal> proposal = strategy->ask(result.history, static_cast<double>(number) / trials);
    if (!proposal) break;
    const Schedule schedule = space.scheduleAt(proposal->point);
    result.history.add(schedule, outcomeOf(cost(schedule)));
    result.reasons.push_back(proposal->reason);
    strategy->tell(result.history);
  }
  return result;
}

/// The mean over seeds of the best time that it finds.
inline double meanBestMs(const std::string& name, const OptionTexts& options, const Space& space, const Cost& cost,
                         int trials, int seeds) {
  double sumMs = 0;
  for (int seed = 0; seed < seeds; ++seed)
    sumMs += traversal(name, options, seed, space, cost, trials).history.bestMs().value();
  return sumMs / seeds;
}

/// The trials that are left to it, with a clock that stands still.
inline std::vector<Trial> finish(Session& session, Measurer& measurer) {
  std::vector<Trial> trials;
  while (std::optional<Trial> trial = session.step(measurer, [] { return 0.0; })) trials.push_back(*trial);
  return trials;
}

/// A Measurer made of a function, which remembers what it was asked.
class FakeMeasurer final : public Measurer {
public:
  explicit FakeMeasurer(std::function<std::optional<double>(const Candidate&)> cost) : cost_(std::move(cost)) {}

  Outcome measure(const Candidate& candidate) override {
    asked.push_back(candidate);
    expectedBefore.push_back(expected.size());
    return outcomeOf(cost_(candidate));
  }

  int lookahead() const override { return ahead; }
  int idleCores() const override { return idle; }
  void expect(const Candidate& candidate) override { expected.push_back(candidate); }

  int ahead = 0;
  int idle = 0;
  std::vector<Candidate> asked;
  std::vector<Candidate> expected;
  std::vector<size_t> expectedBefore;  ///< How many had been, at each measurement.

private:
  std::function<std::optional<double>(const Candidate&)> cost_;
};

}  // namespace temper::test
