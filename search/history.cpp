#include "search/history.h"

#include <algorithm>

#include "core/support/error.h"

namespace temper {
namespace {

/// Moves to the next point of the grid, and from the last to the first.
void advance(const Space& space, Point& point) {
  for (size_t axis = 0; axis < point.size(); ++axis) {
    if (++point[axis] < std::ssize(space.knobs[axis].values)) return;
    point[axis] = 0;
  }
}

}  // namespace

void History::add(const Schedule& schedule, std::optional<double> ms) {
  const std::optional<Point> point = space_.pointOf(schedule);
  entries_.push_back({.point = point, .ms = ms});
  if (!point) return;
  tried_.insert(*point);
  if (!ms) return;
  const auto place = std::ranges::upper_bound(ranking_, *ms, {}, [this](int number) { return msOf(number); });
  ranking_.insert(place, size() - 1);
}

const Point& History::pointOf(int number) const {
  const std::optional<Point>& point = entries_.at(number).point;
  if (!point) bug("only a trial on the grid has a point");
  return *point;
}

double History::msOf(int number) const {
  const std::optional<double>& ms = entries_.at(number).ms;
  if (!ms) bug("only a trial that worked has a time");
  return *ms;
}

std::optional<double> History::bestMs() const {
  return ranking_.empty() ? std::nullopt : std::optional(msOf(ranking_.front()));
}

bool History::legal(const Point& point) const { return !space_.rule || !space_.rule(space_.scheduleAt(point)); }

std::optional<Point> History::sampleUntried(std::mt19937_64& random) const {
  constexpr int kDraws = 1000;
  Point point(space_.knobs.size());
  for (int draw = 0; draw < kDraws; ++draw) {
    for (size_t axis = 0; axis < point.size(); ++axis) {
      point[axis] = static_cast<int>(random() % space_.knobs[axis].values.size());
    }
    if (!tried(point) && legal(point)) return point;
  }
  // So few are left that only a walk over the grid can find one, or show that there is none.
  const Point start = point;
  for (advance(space_, point); point != start; advance(space_, point)) {
    if (!tried(point) && legal(point)) return point;
  }
  return std::nullopt;
}

}  // namespace temper
