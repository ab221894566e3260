#pragma once

#include "core/project/project.h"
#include "core/support/output.h"

namespace temper::jobs {

enum class TrialFormat : uint8_t {
  Csv,
  T4,  ///< The Open Autotuning Results Schema, in which a file is about one kernel.
};

/// CSV, unless the file's name ends in .json.
TrialFormat trialFormatOf(const std::filesystem::path& file);

/// Writes a run's trials, or those of the kernel that is named, and says how many. One kernel's file of either format
/// loads as a recorded space.
int64_t exportTrials(const Project& project, RunId run, const std::string& kernel, TrialFormat format,
                     const std::filesystem::path& file, Existing existing);

}  // namespace temper::jobs
