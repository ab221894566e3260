#pragma once

#include "app/jobs/job.h"

/// What no output may replace, for an Overwrite.
namespace temper::jobs {

/// The project, the model's files, its data and any NPU's description.
std::vector<std::filesystem::path> inputFilesOf(const Setup& setup);
/// A project's own files, with those of its models and of their data. An NPU's description is not among them, since the
/// window edits it.
std::vector<std::filesystem::path> storedInputsOf(const std::filesystem::path& project,
                                                  std::span<const ModelRecord> models, std::span<const RunRecord> runs);
/// Those, and the descriptions of its runs' NPUs.
std::vector<std::filesystem::path> inputFilesOf(const Project& project);

}  // namespace temper::jobs
