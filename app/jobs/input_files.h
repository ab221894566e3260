#pragma once

#include "app/jobs/job.h"

/// What no output may replace, for an Overwrite.
namespace temper::jobs {

/// The project, the model's files, its data and any NPU's description.
std::vector<std::filesystem::path> inputFilesOf(const Setup& setup);
/// The same of all the project's models and runs.
std::vector<std::filesystem::path> inputFilesOf(const Project& project);

}  // namespace temper::jobs
