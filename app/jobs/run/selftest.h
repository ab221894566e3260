#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

struct SelfTestSettings {
  int kernels = 120;  ///< Enough to reach every precision.
  int schedules = 4;  ///< Of each kernel: its default, and the rest at random.
  uint64_t seed = 0;  ///< Of the first kernel. Each later one has the next, so a failure can be repeated alone.
};

struct SelfTestFailure {
  uint64_t seed = 0;
  std::string kernel;
  Schedule schedule;
  Failed failed;
};

struct SelfTestReport {
  Machine machine;
  std::vector<std::string> instructionSets;
  std::map<std::string, int64_t> checksByPrecision;  ///< Of Contractions. A precision that had none is there with 0.
  int64_t passed = 0;
  std::vector<SelfTestFailure> failures;
};

/// Checks random kernels of every family, over ragged shapes, against the reference. It needs no workload or project.
SelfTestReport selfTest(const Setup& setup, const SelfTestSettings& settings, const Control& control);

}  // namespace temper::jobs
