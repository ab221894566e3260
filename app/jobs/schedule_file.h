#pragma once

#include "core/project/project.h"
#include "core/support/output.h"

/// Best and pinned schedules as JSON, which another project can take in.
namespace temper::jobs {

std::string scheduleFileOf(std::span<const KeptSchedule> schedules);

/// Writes all of the project's, and says how many.
int64_t exportSchedules(const Project& project, const std::filesystem::path& file, Existing existing);

/// Throws InputError.
std::vector<KeptSchedule> readScheduleFile(const std::filesystem::path& file);
/// As Project::takeSchedules, but leaves out those that are illegal for their kernel on their device.
Intake importSchedules(Project& project, std::vector<KeptSchedule> schedules, bool replace);

}  // namespace temper::jobs
