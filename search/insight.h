#pragma once

#include "core/tuning/space.h"

namespace temper {

/// One member of a generation.
struct Bred {
  Point point;
  float score = 0;  ///< Its predicted speed.
  /// Places in the generation before. Only a crossover has a mate.
  std::optional<int> parent;
  std::optional<int> mate;
  bool mutated = false;
};

using Generation = std::vector<Bred>;

/// How a strategy came to its latest proposal, in more detail than a trial keeps. It is for showing, and changes no
/// search.
struct Insight {
  std::vector<Generation> generations;  ///< If it has just bred a batch.
  std::vector<Point> batch;             ///< Those that wait to be measured, with the proposal.
  bool warmingUp = false;               ///< It draws at random until its model has enough trials.
  std::vector<Point> reach;             ///< The untried steps from a walk's current point,
  std::vector<Point> skipped;           ///< and those of them that resemble a recent failure.
  /// For each of the points that were asked for, a figure that rises with the speed that its model expects. Empty if no
  /// model chose.
  std::vector<double> belief;
};

}  // namespace temper
