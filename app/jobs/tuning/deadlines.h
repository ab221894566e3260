#pragma once

#include "app/jobs/evaluation/time_limit.h"
#include "app/jobs/target_connection.h"
#include "app/jobs/tuning/run_recorder.h"

namespace temper::jobs {

/// Holds a run's workers to its time limit. Without a limit, none of this does anything.
class Deadlines {
public:
  /// Both must outlive it.
  Deadlines(const RunRecorder& recorder, TargetConnection& connection);

  const std::optional<TimeLimit>& limit() const { return limit_; }
  /// Until all work stops. Infinite without a limit.
  double secondsLeft() const;

  /// Work is broken off when only this much time is left.
  void keep(double seconds);
  /// A trial is broken off in time for this much work to follow the search.
  void endTrialsBefore(double secondsAfterSearch);
  /// The deadlines that are set from now on are none.
  void liftLimit() { limit_.reset(); }

private:
  void set(std::optional<double> runSeconds);

  const RunRecorder& recorder_;
  TargetConnection& connection_;
  std::optional<TimeLimit> limit_;
};

}  // namespace temper::jobs
