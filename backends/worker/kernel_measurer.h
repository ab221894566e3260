#pragma once

#include "backends/worker/worker.h"
#include "core/tuning/measurer.h"
#include "core/tuning/speedup.h"

namespace temper::worker {

/// Has a worker check and time schedules. After a crash, a hang or a wrong result the worker is replaced, because the
/// candidate may have written anywhere.
class KernelMeasurer final : public Measurer {
public:
  /// `kernels` must outlive it. `anchors` has the default schedule of each.
  KernelMeasurer(Worker& worker, std::span<const PlannedKernel> kernels, std::vector<Schedule> anchors);

  void setAnchor(int kernel, const Schedule& anchor) { anchors_.at(kernel) = anchor; }
  /// Has the worker keep the anchors of this many kernels compiled.
  void takeTurnsBetween(int kernels) { inTurn_ = kernels; }

  Outcome measure(const Candidate& candidate) override;
  int lookahead() const override { return worker_.lookahead(); }
  int idleCores() const override { return worker_.idleCores(); }
  void expect(const Candidate& candidate) override;

  /// Does the slow part of a kernel's first trial.
  void warmUp(int kernel, const Schedule& schedule);
  /// Checks a schedule without timing it.
  std::optional<Failed> check(int kernel, const Schedule& schedule);

  /// The time of the target's library for the kernel, in turns with the anchor if that has a time. Nothing if the
  /// library has no code for it, or faults.
  Estimate libraryTime(int kernel, std::optional<double> anchorMs);

private:
  void prepare(int kernel);
  Outcome attempt(int kernel, nlohmann::json request, double runSeconds);

  Worker& worker_;
  std::span<const PlannedKernel> kernels_;
  std::vector<Schedule> anchors_;
  int64_t attempts_ = 0;
  int inTurn_ = 1;
};

/// A time within which any working code runs the kernel once, however badly it is scheduled.
double slowestSecondsOf(const Kernel& kernel);

}  // namespace temper::worker
