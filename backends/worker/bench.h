#pragma once

#include <list>

#include "core/kernel/check.h"
#include "core/tuning/capabilities.h"
#include "core/tuning/measurer.h"

namespace temper::worker {

/// Compiles, checks and times candidates in this process. It keeps the references of recent kernels.
class Bench {
public:
  /// The target must outlive it.
  Bench(const Target& target, Device device) : target_(target), device_(std::move(device)) {}

  /// Chooses the kernel that the calls below are about, which takes turns with others, `inTurn` in all.
  void prepare(const Kernel& kernel, const Schedule& anchor, int inTurn = 1);

  /// The time is that of the one checked run.
  Outcome check(const Schedule& schedule);
  Outcome measure(const Candidate& candidate);
  /// Times the target's library as a candidate is timed, but does not check it. Nothing if it has no code for the
  /// kernel.
  std::optional<Timed> measureLibrary(std::optional<double> anchorMs);

private:
  struct Prepared {
    std::string text;
    Kernel kernel;
    std::optional<KernelCheck> check;  ///< A simulator computes it only for functional simulation.
    Schedule anchorSchedule;
    std::unique_ptr<KernelRunner> anchor;
  };

  void forgetOldest(int64_t inTurn);
  Outcome simulate(const Schedule& schedule) const;
  void requireLegal(const Schedule& schedule) const;
  const Prepared& current() const;
  KernelRunner* anchorFor(const Candidate& candidate);
  std::unique_ptr<KernelRunner> compile(const Schedule& schedule) const;
  Outcome compileAndCheck(const Schedule& schedule, std::unique_ptr<KernelRunner>& runner) const;
  Outcome runChecked(KernelRunner& runner) const;

  const Target& target_;
  const Simulator* simulator_ = capabilityOf<Simulator>(target_);
  Device device_;
  std::list<Prepared> prepared_;  ///< The latest first.
};

}  // namespace temper::worker
