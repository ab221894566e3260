#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <variant>
#include <vector>
#include "core/tuning/goal.h"

namespace temper {

using KnobValue = std::variant<int64_t, std::string>;

/// One choice for each knob, by name, so that it still means the same when a Space gains values.
using Schedule = std::map<std::string, KnobValue>;

struct Knob {
  std::string name;
  std::string help;               ///< One sentence on what it does.
  std::vector<KnobValue> values;  ///< Ascending if ordinal.
  bool ordinal = true;            ///< Otherwise categorical: every value is a neighbour of every other.
  /// What a schedule meant before it had this knob, if that need not be its default.
  std::optional<KnobValue> implied;
  /// If its values are algorithms, which need other values of the other knobs: the default schedule of each.
  std::map<KnobValue, Schedule> presets;
};

/// A Schedule as an index into each knob's values.
using Point = std::vector<int>;

/// What a trial is expected to show.
struct Estimated {
  double ms = 0;
  Figures figures;
};

/// The schedules of one kernel on one device, or the plans of a model.
struct Space {
  std::vector<Knob> knobs;
  Schedule defaults;  ///< Legal, and as good as the target can guess. A recorded space has none, nor need a user's.
  /// Why a point of the grid cannot be used, if it cannot. Empty if every point can.
  std::function<std::optional<std::string>(const Schedule&)> rule;
  /// Every legal point in ascending order, where they are known, since they may be a tiny share of the grid.
  std::shared_ptr<const std::vector<Point>> listed;
  /// Target::features of a legal schedule. Empty if there is no target.
  std::function<std::vector<float>(const Schedule&)> features;
  /// Where each knob's effect was measured beforehand. It is quick, and right only up to a factor for each figure.
  std::function<Estimated(const Point&)> estimate;

  Schedule scheduleAt(const Point& point) const;
  /// Nothing if a knob is missing or has a value that is not on the grid.
  std::optional<Point> pointOf(const Schedule& schedule) const;
  /// Why the schedule is off the grid or breaks the rule, if it is or does.
  std::optional<std::string> whyIllegal(const Schedule& schedule) const;
  /// A legal point, uniformly.
  Point sample(std::mt19937_64& random) const;
  /// With these knobs changed. A change of algorithm starts from that one's preset.
  Schedule changed(Schedule schedule, const Schedule& changes) const;
  /// The default schedules of the algorithms that are not the default. Single steps would hardly reach them.
  std::vector<Schedule> otherPresets() const;
  /// A schedule from another version of this Space, with defaults for the knobs that it lacks, if that is legal.
  std::optional<Schedule> adopt(const Schedule& stored) const;
  /// A legal schedule as like one of another kernel or device as this Space allows. Nothing if that is the default, or
  /// if the two share less than half their knobs.
  std::optional<Schedule> nearest(const Schedule& foreign) const;
};

std::string textOf(const KnobValue& value);
/// "tile_m=6 order=mn"
std::string textOf(const Schedule& schedule);

}  // namespace temper
