#include "core/tuning/goal.h"

#include <algorithm>
#include <cmath>

namespace temper {

double Goal::objectiveOf(double ms, const Figures& figures) const {
  return figures.contains(objective) ? figures.at(objective) : ms;
}

double Goal::shareOfLimits(const Figures& figures) const {
  double share = 0;
  for (const auto& [name, limit] : limits) {
    if (figures.contains(name)) share = std::max(share, figures.at(name) / limit);
  }
  return share;
}

std::optional<double> Goal::scoreOf(double ms, const Figures& figures) const {
  return shareOfLimits(figures) <= 1 ? std::optional(objectiveOf(ms, figures)) : std::nullopt;
}

double Goal::costOf(double ms, const Figures& figures) const {
  constexpr double kLeastPenalty = 1.02;
  const double share = shareOfLimits(figures);
  return objectiveOf(ms, figures) * (share <= 1 ? 1 : kLeastPenalty * std::sqrt(share));
}

}  // namespace temper
