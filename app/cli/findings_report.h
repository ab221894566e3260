#pragma once

#include "app/cli/options.h"
#include "app/cli/report.h"
#include "core/project/project.h"

namespace temper::cli {

/// These add to the text and to the JSON. The profile needs its trace.
void addLayerTimes(Report& report, const Project& project, const ProfileRecord& profile);
void addFindings(Report& report, const Project& project, const ProfileRecord& profile, const Handover& handover);

}  // namespace temper::cli
