#pragma once

#include "app/jobs/target_connection.h"

namespace temper::jobs {

/// The moments, on a run's clock, by which its parts must end under a time limit.
class TimeLimit {
public:
  explicit TimeLimit(double seconds) : seconds_(seconds) {}

  /// When all work stops. The limit is held to 20% or 3 s, of which some is kept for starting and storing.
  double end() const;
  /// When a trial is broken off, if `secondsAfterSearch` of work are to follow the search.
  double lastTrialEnd(double secondsAfterSearch) const;
  /// The longest that such work may take, since the search keeps half of the time.
  double mostSecondsAfterSearch() const { return end() - seconds_ / 2; }

  /// Says so if the limit leaves no room for a search of these kernels, judging by their times on the roofline.
  std::optional<std::string> whyTooShort(const Plan& plan, const References& references,
                                         double secondsAfterSearch) const;

private:
  double seconds_;
};

/// What a pass is likely to take, from the same times.
double likelyModelMs(const Plan& plan, const References& references);

}  // namespace temper::jobs
