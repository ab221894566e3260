#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// One kernel under one schedule, and what the compiler makes of it. Nothing has run.
struct Explained {
  std::string kernel;
  Device device;
  std::vector<Knob> knobs;
  Schedule schedule;
  std::optional<std::string> tunedOn;     ///< The device whose best schedule it starts from. Nothing for the default.
  std::optional<std::string> whyIllegal;  ///< Then there is no code.
  Explanation code;
};

/// Starts from the project's best schedule for the device, or for another of its architecture, or else the default.
/// Changes the given knobs, whose values are a user's text. Needs no hardware if the target names an architecture.
Explained explain(const Setup& setup, const PlannedKernel& planned, const std::map<std::string, std::string>& knobs);

/// Throws InputError, which lists the kernels, if there is none.
const PlannedKernel& kernelNamed(const Model& model, const std::string& name);

}  // namespace temper::jobs
