#pragma once

#include "app/jobs/schedule_choice.h"
#include "core/support/output.h"

namespace temper::jobs {

struct ExportChoices {
  std::filesystem::path folder;
  Existing existing = Existing::Refuse;
  std::string kernel;  ///< Empty for the whole model.
  std::string name;    ///< For the functions and files. Empty for one that is made of the model's.
  ScheduleSet schedules = ScheduleSet::Best;
};

struct Exported {
  std::vector<std::filesystem::path> files;
  std::string prefix;  ///< Of its functions.
  Machine machine;
  int kernels = 0;
  int tunedKernels = 0;
  std::vector<std::string> pinnedKernels;
};

/// Throws InputError unless it can stand in an identifier. An empty one can.
void checkExportName(const std::string& name);

/// Writes code that runs without Temper. Its sample is the data that the model was loaded with, or else seeded inputs.
/// It needs no hardware, but with workers it is for their device.
Exported exportCode(const Setup& setup, const Model& model, const ExportChoices& choices, const Control& control);

struct Rerun {
  std::string name;
  Machine machine;
  int64_t cycles = 0;
  double latencyMs = 0;
  /// From the stored outputs. Nothing if functional simulation would take too long.
  std::optional<double> largestDifference;
  bool right = true;
  bool seeded = false;
};

/// Simulates the export for an NPU in this folder. It takes only the workers from `setup`.
Rerun rerun(Setup setup, const std::filesystem::path& folder, const Control& control);

}  // namespace temper::jobs
