#pragma once

#include "app/jobs/evaluation/policy.h"
#include "app/jobs/tuning/run_recorder.h"

namespace temper::jobs {

/// Those of one kernel, in order.
std::vector<Trial> trialsOf(std::span<const Trial> trials, int kernel);

/// Turns a search's trials into each kernel's result. Any Spaces and any Measurer will do.
class FinalistSelection {
public:
  /// All of these must outlive it. `trials` are those of every kernel.
  FinalistSelection(const EvaluationPolicy& policy, Measurer& measurer, RunRecorder& recorder,
                    std::span<const Trial> trials)
      : policy_(policy), measurer_(measurer), recorder_(recorder), trials_(trials) {}

  /// Measures the kernel's finalists again, and puts the winner in its result. A kernel that has none gets its default,
  /// which is checked like any schedule. Throws RunError if that fails too.
  void choose(int kernel, const Space& space, std::span<KernelResult> results) const;
  /// For a kernel whose finalists there was no time for. Gives false if its result must not count as its best schedule.
  bool settleUnmeasured(KernelResult& result) const;

private:
  void useDefault(int kernel, KernelResult& result) const;

  const EvaluationPolicy& policy_;
  Measurer& measurer_;
  RunRecorder& recorder_;
  std::span<const Trial> trials_;
};

}  // namespace temper::jobs
