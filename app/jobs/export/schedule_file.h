#pragma once

#include "core/project/project.h"
#include "core/support/output.h"

/// Best and pinned schedules as JSON, which another project can take in.
namespace temper::jobs {

std::string scheduleFileOf(std::span<const StoredSchedule> schedules);

/// Writes all of the project's, and says how many.
int64_t exportSchedules(const Project& project, const std::filesystem::path& file, Existing existing);

/// Throws InputError.
std::vector<StoredSchedule> readScheduleFile(const std::filesystem::path& file);
/// As Project::importSchedules, but leaves out those that are illegal for their kernel on their device.
ImportCounts importSchedules(Project& project, std::vector<StoredSchedule> schedules, bool replace);

}  // namespace temper::jobs
