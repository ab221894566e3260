#pragma once

#include "core/project/records.h"

namespace temper::jobs {

/// Measured forward passes of one model under one set of schedules.
class LatencySamples {
public:
  /// The plan must outlive it.
  explicit LatencySamples(const Plan& plan) : plan_(&plan), kernelsMs_(plan.kernels.size()) {}

  void add(Trace trace);

  const std::vector<double>& samplesMs() const { return samplesMs_; }
  /// The time of all the kernel's calls, in each pass.
  const std::vector<double>& kernelMs(size_t kernel) const { return kernelsMs_[kernel]; }

  /// Whether other programs usually held some of the cores that the device's threads needed.
  bool waitedForCores(const Device& device) const;
  /// Fills in the times and the trace. It needs at least one pass.
  ProfileRecord summary(int64_t peakBytes) const;

private:
  const Plan* plan_;
  std::vector<double> samplesMs_;
  std::vector<double> waitedMs_;
  std::vector<std::vector<double>> kernelsMs_;
  std::vector<Trace> traces_;  ///< Of the first passes only.
};

}  // namespace temper::jobs
