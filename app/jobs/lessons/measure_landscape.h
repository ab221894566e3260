#pragma once

#include "app/jobs/job.h"
#include "search/landscape.h"

namespace temper::jobs {

/// What to measure a landscape of.
struct LandscapeSpec {
  std::string kernel;  ///< Empty if the workload has only one.
  std::string across;  ///< Where the kernel lacks these two, it takes its knobs with the most values.
  std::string up;
  std::map<std::string, std::string> knobs;  ///< Other values than the defaults, for the rest.
};

struct MeasuredLandscape {
  Landscape landscape;
  std::vector<Knob> knobs;  ///< All of the kernel's.
  std::string subject;      ///< Its name.
  Machine machine;
};

/// Measures every cell of a slice through the default schedule, and stores nothing. Of a recorded space it gives the
/// projection, since a slice of one is mostly holes.
MeasuredLandscape measureLandscape(const Setup& setup, const LandscapeSpec& plan, const Control& control);

/// The two that the plan names, or else those with the most values. Throws InputError if fewer than two have a choice.
std::pair<Knob, Knob> axesAmong(std::vector<Knob> knobs, const LandscapeSpec& plan);

}  // namespace temper::jobs
