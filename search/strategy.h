#pragma once

#include <memory>

#include "core/tuning/trial.h"
#include "search/history.h"
#include "search/insight.h"
#include "search/options.h"

namespace temper {

struct Proposal {
  Point point;
  Reason reason;
};

/// Searches one Space. It knows nothing of targets, storage or the clock, so the same seed and the same calls give the
/// same proposals.
class Strategy {
public:
  virtual ~Strategy() = default;

  /// A legal point that is not in `history`, or nothing once there is none or the strategy has converged.
  /// `progress` is the share of the budget spent.
  virtual std::optional<Proposal> ask(const History& history, double progress) = 0;

  /// Between `ask` and `tell`: up to `count` legal points that it is likely to propose next, the likeliest first.
  virtual std::vector<Point> foresee(const History& /*history*/, int /*count*/) const { return {}; }

  /// Between `ask` and `tell`, too. Its belief is of these legal points.
  virtual Insight insight(const History& /*history*/, std::span<const Point> /*points*/) const { return {}; }

  /// The history has gained a trial: the last proposal, or a point that someone else chose, such as the default.
  virtual void tell(const History& /*history*/) {}

  /// What it made of the trial that it was last told of, to be kept with that trial's Reason.
  virtual std::map<std::string, double> verdict() const { return {}; }
};

/// Makes a Strategy for each kernel of one run. They may share what they learn.
using StrategyMaker = std::function<std::unique_ptr<Strategy>(uint64_t seed)>;

struct StrategyKind {
  std::string name;   ///< For the command line and the project.
  std::string title;  ///< For people.
  std::string help;
  std::vector<Option> options;
  StrategyMaker (*prepare)(const Options& options) = nullptr;
};

/// Every strategy, with the default first.
const std::vector<StrategyKind>& strategyKinds();

/// Throws InputError if there is none.
const StrategyKind& strategyNamed(const std::string& name);

/// NAME=VALUE for each option that was not left to its default, or to what a preset implies.
std::vector<std::string> changedOptions(const SearchSettings& settings);

}  // namespace temper
