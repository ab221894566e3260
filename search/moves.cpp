#include "search/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace temper {

Point crossed(Point first, const Point& second, std::mt19937_64& random) {
  for (size_t axis = 0; axis < first.size(); ++axis) {
    if (below(2, random) == 0) first[axis] = second[axis];
  }
  return first;
}

size_t mutate(const Space& space, Point& point, std::mt19937_64& random) {
  std::vector<size_t> axes;
  for (size_t axis = 0; axis < point.size(); ++axis) {
    if (space.knobs[axis].values.size() > 1) axes.push_back(axis);
  }
  if (axes.empty()) return 0;
  const size_t axis = axes[below(axes.size(), random)];
  const int other = below(space.knobs[axis].values.size() - 1, random);
  point[axis] = other + (other >= point[axis] ? 1 : 0);
  return axis;
}

std::optional<Point> repaired(const History& history, const Point& point, size_t keptAxis) {
  const auto ifUntried = [&](const Point& found) { return history.tried(found) ? std::nullopt : std::optional(found); };
  if (history.legal(point)) return ifUntried(point);

  const std::vector<Knob>& knobs = history.space().knobs;
  // The nearest first, since asking whether a point is legal may be most of a search's own time.
  for (int distance = 1, left = 1; left > 0; ++distance) {
    left = 0;
    for (size_t axis = 0; axis < knobs.size(); ++axis) {
      Point other = point;
      for (other[axis] = 0; axis != keptAxis && other[axis] < std::ssize(knobs[axis].values); ++other[axis]) {
        const int gap = std::abs(other[axis] - point[axis]);
        const int own = knobs[axis].ordinal ? gap : std::min(gap, 1);
        if (own == distance && history.legal(other)) return ifUntried(other);
        left += own > distance ? 1 : 0;
      }
    }
  }
  return std::nullopt;
}

Direction directionOf(const Space& space, const Point& from, const Point& to) {
  Direction direction;
  for (size_t axis = 0; axis < space.knobs.size(); ++axis) {
    const Knob& knob = space.knobs[axis];
    const auto count = static_cast<int>(knob.values.size());
    if (knob.ordinal) {
      direction.push_back(static_cast<double>(to[axis] - from[axis]) / std::max(count - 1, 1));
      continue;
    }
    for (int value = 0; value < count; ++value) direction.push_back(value == to[axis] && value != from[axis] ? 1 : 0);
  }
  const double length = std::sqrt(cosine(direction, direction));
  if (length == 0) return direction;
  for (double& component : direction) component /= length;
  return direction;
}

double cosine(const Direction& first, const Direction& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

std::string describeMove(const Space& space, const Point& from, const Point& to) {
  std::string text;
  for (size_t axis = 0; axis < space.knobs.size(); ++axis) {
    if (from[axis] == to[axis]) continue;
    const Knob& knob = space.knobs[axis];
    text += fmt::format("{}{} {} → {}", text.empty() ? "" : ", ", knob.name, textOf(knob.values[from[axis]]),
                        textOf(knob.values[to[axis]]));
  }
  return text;
}

}  // namespace temper
