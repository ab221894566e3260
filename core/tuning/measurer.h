#pragma once

#include "core/tuning/trial.h"

namespace temper {

/// A schedule to check and time.
struct Candidate {
  int kernel = 0;
  Schedule schedule;
  /// The stored time of the kernel's default schedule, which is the anchor. Without it the candidate is timed alone.
  std::optional<double> anchorMs;
  std::optional<double> bestMs;  ///< A candidate that is clearly slower than this need not be timed in full.
  bool finalist = false;         ///< Worth many more samples.
  bool guess = false;            ///< It is only expected, and its turn may never come.
};

/// The most schedules that a search announces to one worker before their turn, each of another kernel.
constexpr int kMostAhead = 3;

/// Whatever turns a schedule into a cost.
class Measurer {
public:
  virtual ~Measurer() = default;
  /// A fault of the candidate is an Outcome. Only a fault of the Measurer itself, or an interruption, is thrown.
  virtual Outcome measure(const Candidate& candidate) = 0;

  /// How many schedules it can measure at once, if it is told of them before their turn.
  virtual int width() const { return 1; }
  /// How many schedules it gains by knowing of before their turn.
  virtual int lookahead() const { return 0; }
  /// How many schedules it has idle cores for while it measures one, so that announcing even a guess pays.
  virtual int idleCores() const { return 0; }
  /// Says that this will be measured soon, or may be.
  virtual void expect(const Candidate& /*candidate*/) {}
};

}  // namespace temper
