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
  std::string kind;  ///< "best" if the project gave any, and otherwise "default" or "vendor-like".
  int tunedKernels = 0;
};

/// `project` may be null.
Chosen chooseSchedules(Schedules wanted, const Project* project, const Plan& plan, Site& site);

/// Tells the user which of the kernels are pinned, if any are.
void notePins(const Project& project, const Plan& plan, const Device& device, const Control& control);

struct Computed {
  std::vector<Tensor> outputs;
  int tunedKernels = 0;                        ///< How many ran with a schedule from the project.
  std::optional<PrecisionCost> precisionCost;  ///< Of a converted model.
};

/// Computes the outputs of a model that was loaded with data, with the best schedules known.
Computed compute(const Setup& setup, const Model& model, const Control& control);

/// Absolute, over all outputs. Infinite if an element is finite in only one.
double largestDifference(std::span<const Tensor> outputs, std::span<const Tensor> expected);

/// Times `repeat` forward passes on sample inputs, after one to warm up, and stores the result. A simulator
/// makes one pass, on no numbers.
ProfileId profile(const Setup& setup, Schedules schedules, int repeat, const Control& control);

}  // namespace temper::jobs
