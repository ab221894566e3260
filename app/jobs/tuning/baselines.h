#pragma once

#include "app/jobs/tuning/trial_workers.h"
#include "search/session.h"

namespace temper::jobs {

/// What a run's times are set against: the roofline and the vendor's library. They are measured once, and stored.
class Baselines {
public:
  /// All of these must outlive it.
  Baselines(Project& project, RunId run, const Plan& plan, TargetConnection& connection);

  bool stored() const { return stored_; }
  /// All but the library's times, which need the default schedules'.
  const References& roofline();
  /// Does nothing once they are stored. A kernel's library time takes turns with its default, if that has a time in
  /// `results`.
  void measure(TrialWorkers& workers, std::span<const KernelResult> results);
  /// Gives the session each kernel's time on the roofline, once they are stored.
  void setFloors(Session& session) const;

private:
  Project& project_;
  RunId run_;
  const Plan& plan_;
  TargetConnection& connection_;
  std::optional<References> references_;
  bool stored_ = references_.has_value();
};

}  // namespace temper::jobs
