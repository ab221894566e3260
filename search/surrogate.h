#pragma once

#include <memory>
#include <span>

#include "search/history.h"

namespace temper {

/// A Gaussian process over one kernel's trials. It is cheap enough to fit after every trial, and unlike trees it knows
/// how little it knows.
class Surrogate {
public:
  Surrogate();
  ~Surrogate();

  /// Learns from at most a fixed number of trials, the fastest and the latest, so its cost does not grow with the run.
  /// At least one trial must have worked.
  void fit(const History& history);

  /// After `fit`: for each legal point, the expected improvement on the best trial, in units of the trials' spread.
  std::vector<double> promise(const History& history, std::span<const Point> points) const;
  /// Likewise, the expected speed, on a scale of its own.
  std::vector<double> belief(const History& history, std::span<const Point> points) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace temper
