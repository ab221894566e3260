#pragma once

#include "core/tuning/measurer.h"
#include "search/insight.h"

namespace temper {

/// The times of a Space over one or two of its knobs.
struct Landscape {
  struct Cell {
    enum class State : uint8_t { Unknown, Illegal, Failed, Timed };

    State state = State::Unknown;
    double ms = 0;
    Schedule schedule;           ///< With all the knobs.
    std::string why;             ///< It is illegal, or failed.
    std::optional<double> loss;  ///< The KL divergence of a plan.
  };

  Knob across;
  Knob up;  ///< With no name and one value, in a landscape over one knob.
  /// The other knobs of a slice. Nothing for a projection, in which a cell has the best over all of them.
  std::optional<Schedule> fixed;
  std::vector<Cell> cells;  ///< Row by row.
  std::optional<double> lossLimit;

  int columns() const { return static_cast<int>(across.values.size()); }
  int rows() const { return static_cast<int>(up.values.size()); }
  /// Nothing if the schedule's values are not on the axes.
  std::optional<int> cellOf(const Schedule& schedule) const;
  /// Its one or two knobs.
  Schedule placeOf(int cell) const;
  int cellAt(const Point& point) const { return point[1] * columns() + point[0]; }

  bool hasLosses() const;
  Landscape withLossLimit(std::optional<double> limit) const;
  /// Whether the cell is timed, and within any limit.
  bool allows(int cell) const;
  /// The fastest of those.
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

/// The cell at which a search with this seed begins, unless it is given one. Some cell must be allowed.
int startOf(const Landscape& landscape, uint64_t seed);

/// The cell as a trial.
Outcome outcomeOf(const Landscape::Cell& cell);

/// A real search of the landscape's two knobs, whose trials take their times from its cells. No cell may be unknown.
/// `insights` gets one for each trial, with a belief of each cell, which is NaN where that is illegal.
std::vector<Trial> searchOn(const Landscape& landscape, SearchSettings settings, std::optional<int> start = {},
                            std::vector<Insight>* insights = nullptr);

}  // namespace temper
