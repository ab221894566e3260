#include "search/importance.h"

#include <cmath>
#include <numeric>
#include <set>

#include "search/boosted_trees.h"

namespace temper {

std::map<std::string, double> knobImportance(std::span<const Trial> trials) {
  constexpr int kShuffles = 3;
  std::map<std::string, std::set<KnobValue>> knobs;
  std::vector<const Trial*> timed;
  std::vector<float> labels;
  for (const Trial& trial : trials) {
    if (msOf(trial.outcome) <= 0) continue;
    timed.push_back(&trial);
    labels.push_back(static_cast<float>(std::log(*msOf(trial.outcome) / *msOf(timed.front()->outcome))));
    for (const auto& [knob, value] : trial.schedule) knobs[knob].insert(value);
  }
  if (timed.size() < kFewestTrialsForImportance || knobs.empty()) return {};

  Matrix rows{.columns = knobs.size()};
  for (const Trial* trial : timed) {
    for (const auto& [knob, values] : knobs) {
      const auto value = trial->schedule.find(knob);
      rows.values.push_back(value == trial->schedule.end()
                                ? NAN
                                : static_cast<float>(std::distance(values.begin(), values.find(value->second))));
    }
  }
  const BoostedTrees trees({.depth = 4, .eta = 0.2, .trees = 40}, rows, labels, std::vector<float>(labels.size(), 1),
                           0);
  const std::vector<float> fitted = trees.predict(rows);

  std::mt19937_64 random(0);
  std::vector<size_t> order(timed.size());
  std::iota(order.begin(), order.end(), 0);
  std::map<std::string, double> shares;
  double total = 0;
  for (size_t column = 0; const auto& [knob, values] : knobs) {
    Matrix shuffled = rows;
    double& moved = shares[knob];
    for (int round = 0; round < kShuffles; ++round) {
      std::ranges::shuffle(order, random);
      for (size_t row = 0; row < order.size(); ++row) {
        shuffled.values[row * rows.columns + column] = rows.values[order[row] * rows.columns + column];
      }
      const std::vector<float> predicted = trees.predict(shuffled);
      for (size_t row = 0; row < order.size(); ++row) moved += std::pow(predicted[row] - fitted[row], 2);
    }
    total += moved;
    ++column;
  }
  if (total == 0) return {};
  for (auto& [knob, share] : shares) share /= total;
  return shares;
}

}  // namespace temper
