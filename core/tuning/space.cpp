#include "core/tuning/space.h"

#include <algorithm>

#include "core/support/error.h"

namespace temper {

Schedule Space::scheduleAt(const Point& point) const {
  ensure(point.size() == knobs.size(), "a point needs one index for each knob");
  Schedule schedule;
  for (size_t axis = 0; axis < knobs.size(); ++axis) schedule[knobs[axis].name] = knobs[axis].values.at(point[axis]);
  return schedule;
}

std::optional<Point> Space::pointOf(const Schedule& schedule) const {
  Point point;
  for (const Knob& knob : knobs) {
    const auto choice = schedule.find(knob.name);
    if (choice == schedule.end()) return std::nullopt;
    const auto value = std::ranges::find(knob.values, choice->second);
    if (value == knob.values.end()) return std::nullopt;
    point.push_back(static_cast<int>(value - knob.values.begin()));
  }
  return point;
}

std::optional<std::string> Space::whyIllegal(const Schedule& schedule) const {
  for (const Knob& knob : knobs) {
    const auto choice = schedule.find(knob.name);
    if (choice == schedule.end()) return fmt::format("{} has no value", knob.name);
    if (std::ranges::find(knob.values, choice->second) == knob.values.end()) {
      return fmt::format("{} cannot be {}", knob.name, textOf(choice->second));
    }
  }
  for (const auto& [name, value] : schedule) {
    if (std::ranges::find(knobs, name, &Knob::name) == knobs.end()) return fmt::format("{} is not a knob", name);
  }
  return rule ? rule(schedule) : std::nullopt;
}

double Space::gridSize() const {
  double size = 1;
  for (const Knob& knob : knobs) size *= static_cast<double>(knob.values.size());
  return size;
}

Point Space::sample(std::mt19937_64& random) const {
  constexpr int kAttempts = 100'000;
  Point point(knobs.size());
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    for (size_t axis = 0; axis < knobs.size(); ++axis) {
      point[axis] = static_cast<int>(random() % knobs[axis].values.size());
    }
    if (!rule || !rule(scheduleAt(point))) return point;
  }
  const std::optional<Point> known = pointOf(defaults);
  if (!known) bug("a default schedule must be on its grid");
  return *known;
}

std::optional<Schedule> Space::adopt(const Schedule& stored) const {
  Schedule schedule = defaults;
  for (auto& [name, value] : schedule) {
    if (const auto choice = stored.find(name); choice != stored.end()) value = choice->second;
  }
  if (whyIllegal(schedule)) return std::nullopt;
  return schedule;
}

std::string textOf(const KnobValue& value) {
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

std::string textOf(const Schedule& schedule) {
  std::string text;
  for (const auto& [name, value] : schedule)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, textOf(value));
  return text;
}

}  // namespace temper
