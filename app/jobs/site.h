#pragma once

#include "app/jobs/job.h"
#include "backends/worker/kernel_measurer.h"

namespace temper::jobs {

/// A target, and a running worker that has its hardware.
class Site {
public:
  /// Throws InputError if there is no such target or worker.
  Site(const Setup& setup, const std::stop_token& stop);

  worker::Worker& worker() { return worker_; }
  /// Starts a worker for each of the user's other commands, and notes those that give none. Throws InputError for one
  /// with another version or device.
  void enlist(const Control& control);
  /// The first, and those that were enlisted.
  std::vector<worker::Worker*> workers();

  const Machine& machine() const { return machine_; }
  bool simulated() const { return machine_.device.simulated(); }
  std::vector<std::string> instructionSets() const { return target_->instructionSetsOf(machine_.device); }

  /// The roofline for the plan's precisions, each kernel's time on it, and the library's name: all but the library's
  /// times. What the worker cannot measure is left out.
  References referencesFor(const Plan& plan);

  /// One for each kernel. A Fallback's is empty. Their features need this Site and the kernels.
  std::vector<Space> spacesOf(std::span<const PlannedKernel> kernels) const;
  /// Likewise. Throws InputError unless the target is an NPU.
  std::vector<Schedule> vendorSchedules(const Plan& plan) const;

private:
  std::unique_ptr<Target> target_;
  worker::Worker worker_;
  std::vector<std::unique_ptr<worker::Worker>> others_;
  Machine machine_;
};

std::vector<Schedule> defaultsOf(std::span<const Space> spaces);

}  // namespace temper::jobs
