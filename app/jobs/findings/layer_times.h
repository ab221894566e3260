#pragma once

#include "core/project/records.h"

namespace temper::jobs {

/// One of the model's own modules, with the time of all within it.
struct LayerTime {
  std::string name;  ///< A user's text. Modules with one part each are joined, as in "encoder.layer".
  double ms = 0;
  int calls = 0;
  int kernel = 0;                ///< That of its longest call.
  std::vector<LayerTime> parts;  ///< The slowest first.
};

/// The modules around a step's node, from the outermost. With `folded`, their numbers are all "*".
std::vector<std::string> layerPathOf(const std::string& origin, bool folded);

/// The whole model. A kernel's time is divided among its calls as the profile's trace has it.
LayerTime layerTimesOf(const ProfileRecord& profile, std::span<const StepRecord> steps, bool folded);

}  // namespace temper::jobs
