#pragma once

#include "app/cli/report.h"
#include "core/project/project.h"

namespace temper::cli {

/// Of a search of plans: its goal, its Pareto front, and the format and sensitivity of each layer.
void addPlans(Report& report, const Project& project, const RunRecord& run, std::span<const Trial> trials);

/// Where the time went from the model as given to the result, how far that is from the roofline, and what could still
/// gain.
void addGainSteps(Report& report, const Project& project, const RunRecord& run);

}  // namespace temper::cli
