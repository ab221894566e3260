#pragma once

#include "app/jobs/schedule_choice.h"
#include "backends/npu/scenario.h"

namespace temper::jobs {

struct TenantResult {
  std::string model;
  std::string precision;
  std::vector<Dimension> dimensions;
  bool seeded = false;
  int fallbackNodes = 0;
  ScheduleSet schedules = ScheduleSet::Default;  ///< As in ChosenSchedules.
  double aloneMs = 0;                            ///< One request, with the NPU to itself.
  std::vector<double> latenciesMs;               ///< From each request's arrival to its end, in ascending order.
  double perSecond = 0;                          ///< Its requests, over the time from 0 until its last one ends.

  double meanMs() const;
  /// The least latency that this share of the requests keep to.
  double percentileMs(double share) const;
};

struct Simulated {
  npu::Scenario scenario;
  std::string hardware;
  double endMs = 0;
  std::vector<TenantResult> tenants;
};

/// Serves a scenario's tenants on its NPU. Of `setup` it takes the project, if that exists, and stores nothing.
Simulated simulate(const Setup& setup, const std::filesystem::path& file, ScheduleSet schedules,
                   const Control& control);

}  // namespace temper::jobs
