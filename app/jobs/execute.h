#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

enum class Schedules : uint8_t {
  Best,  ///< The project's pinned or best one for this device, and the default for a kernel that has none.
  Default,
  VendorLike,  ///< For NPUs.
};

class Site;

/// A schedule for each of a plan's kernels.
struct Chosen {
  std::vector<Schedule> schedules;
  std::string kind;       ///< "best" if the project gave any, and otherwise "default" or "vendor-like".
  int tunedKernels = 0;   ///< Those with a schedule that a search found,
  int pinnedKernels = 0;  ///< and with one that a person chose.
};

/// `project` may be null.
Chosen chooseSchedules(Schedules wanted, const Project* project, const Plan& plan, Site& site);

/// Tells the user which of the kernels are pinned, if any are.
void notePins(const Project& project, const Plan& plan, const Device& device, const Control& control);

struct OutputFile {
  std::string name;
  TensorType type;
  std::filesystem::path path;
};

struct Computed {
  std::shared_ptr<const Model> model;  ///< With the first sample.
  std::vector<OutputFile> files;
  Chosen chosen;                               ///< For that sample.
  std::optional<double> largestDifference;     ///< From the expected outputs.
  std::optional<PrecisionCost> precisionCost;  ///< Of a converted model.
};

/// Computes the outputs for each sample of the workload's data, with the best schedules known, and writes them into
/// `folder`, or into a subfolder of the sample's name. With `compare`, each sample must hold its expected outputs.
Computed compute(const Setup& setup, const std::filesystem::path& folder, bool compare, const Control& control);

/// Absolute, over all outputs. Infinite if an element is finite in only one.
double largestDifference(std::span<const Tensor> outputs, std::span<const Tensor> expected);

/// Times `repeat` forward passes on the first sample, or on seeded inputs, after one to warm up, and stores the result.
/// A simulator makes one pass, on no numbers.
ProfileId profile(const Setup& setup, Schedules schedules, int repeat, const Control& control);

}  // namespace temper::jobs
