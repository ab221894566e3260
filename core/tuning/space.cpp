#include "core/tuning/space.h"

#include <algorithm>
#include <cmath>

#include "core/support/error.h"

namespace temper {
namespace {

/// Sizes are compared by their ratio.
std::optional<KnobValue> nearestValue(const Knob& knob, const KnobValue& wanted) {
  if (std::ranges::find(knob.values, wanted) != knob.values.end()) return wanted;
  const auto isNumber = [](const KnobValue& value) { return std::holds_alternative<int64_t>(value); };
  if (!knob.ordinal || !isNumber(wanted) || !std::ranges::all_of(knob.values, isNumber)) return std::nullopt;
  const auto size = [](const KnobValue& value) { return std::asinh(static_cast<double>(std::get<int64_t>(value))); };
  return std::ranges::min(knob.values, {},
                          [&](const KnobValue& value) { return std::abs(size(value) - size(wanted)); });
}

}  // namespace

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

Point Space::sample(std::mt19937_64& random) const {
  constexpr int kAttempts = 100'000;
  if (listed) return listed->at(random() % listed->size());
  Point point(knobs.size());
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    for (size_t axis = 0; axis < knobs.size(); ++axis) {
      point[axis] = static_cast<int>(random() % knobs[axis].values.size());
    }
    if (!rule || !rule(scheduleAt(point))) return point;
  }
  if (defaults.empty()) throw InputError("the restrictions allow none of {} random schedules", kAttempts);
  const std::optional<Point> known = pointOf(defaults);
  if (!known) bug("a default schedule must be on its grid");
  return *known;
}

Schedule Space::changed(Schedule schedule, const Schedule& changes) const {
  for (const Knob& knob : knobs) {
    const auto change = changes.find(knob.name);
    if (change != changes.end() && knob.presets.contains(change->second) && schedule[knob.name] != change->second)
      schedule = knob.presets.at(change->second);
  }
  for (const auto& [name, value] : changes) schedule[name] = value;
  return schedule;
}

std::vector<Schedule> Space::otherPresets() const {
  std::vector<Schedule> schedules;
  for (const Knob& knob : knobs) {
    for (const auto& [value, preset] : knob.presets) {
      if (value != defaults.at(knob.name)) schedules.push_back(preset);
    }
  }
  return schedules;
}

std::optional<Schedule> Space::adopt(const Schedule& stored) const {
  Schedule schedule = defaults;
  for (const Knob& knob : knobs) {
    if (knob.implied) schedule[knob.name] = *knob.implied;
  }
  for (auto& [name, value] : schedule) {
    if (const auto choice = stored.find(name); choice != stored.end()) value = choice->second;
  }
  if (whyIllegal(schedule)) return std::nullopt;
  return schedule;
}

std::optional<Schedule> Space::nearest(const Schedule& foreign) const {
  Schedule wanted = defaults;
  size_t shared = 0;
  for (const Knob& knob : knobs) {
    const auto choice = foreign.find(knob.name);
    if (choice == foreign.end()) continue;
    ++shared;
    wanted[knob.name] = nearestValue(knob, choice->second).value_or(defaults.at(knob.name));
  }
  if (2 * shared < std::max(knobs.size(), foreign.size())) return std::nullopt;

  // Where the whole is illegal, as much of it is taken as stays legal.
  Schedule schedule = whyIllegal(wanted) ? defaults : wanted;
  for (const Knob& knob : knobs) {
    Schedule changed = schedule;
    changed[knob.name] = wanted[knob.name];
    if (!whyIllegal(changed)) schedule = std::move(changed);
  }
  return schedule == defaults ? std::nullopt : std::optional(schedule);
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
