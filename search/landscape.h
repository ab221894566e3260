#pragma once

#include "core/tuning/measurer.h"

namespace temper {

/// The times of a Space over one or two of its knobs.
struct Landscape {
  struct Cell {
    enum class State : uint8_t { Unknown, Illegal, Failed, Timed };

    State state = State::Unknown;
    double ms = 0;
    Schedule schedule;  ///< With all the knobs.
    std::string why;    ///< It is illegal, or failed.
  };

  Knob across;
  Knob up;  ///< With no name and one value, in a landscape over one knob.
  /// The other knobs of a slice. Nothing for a projection, in which a cell has the best over all of them.
  std::optional<Schedule> fixed;
  std::vector<Cell> cells;  ///< Row by row.

  int columns() const { return static_cast<int>(across.values.size()); }
  int rows() const { return static_cast<int>(up.values.size()); }
  /// Nothing if the schedule's values are not on the axes.
  std::optional<int> cellOf(const Schedule& schedule) const;
  /// Its one or two knobs.
  Schedule placeOf(int cell) const;
  /// The fastest cell, if any is timed.
  std::optional<int> optimum() const;
  /// The timed cells from which no step of one knob, as a descent takes them, leads to a faster one.
  std::vector<int> minima() const;
};

/// Through `origin`, with no cell measured. `up` may be empty. Throws InputError for a knob that the space lacks.
Landscape sliceOf(const Space& space, const Schedule& origin, const std::string& across, const std::string& up);

/// Of the schedules that these trials tried. A cell that none of them falls in stays unknown.
Landscape projectionOf(std::span<const Trial> trials, const Knob& across, const Knob& up);

/// The knobs of these trials, with the values that they tried.
std::vector<Knob> knobsOf(std::span<const Trial> trials);

/// A real search of the landscape's two knobs, whose trials take their times from its cells. It begins at `start`, or
/// else at a cell that the seed alone chooses. No cell may be unknown, and one must be timed.
std::vector<Trial> searchOn(const Landscape& landscape, const SearchSettings& settings, std::optional<int> start = {});

}  // namespace temper
