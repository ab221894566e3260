#pragma once

#include <nlohmann/json.hpp>

#include "app/jobs/schedule_choice.h"

namespace temper::jobs {

constexpr size_t kMostSweepValues = 64;

/// One figure of an NPU, tried at several values.
struct HardwareSweep {
  nlohmann::json description;
  std::string key;  ///< Such as "/arrays/rows".
  std::vector<double> values;
  ScheduleSet schedules = ScheduleSet::Default;
};

struct SweepPoint {
  double value = 0;
  std::optional<double> ms;  ///< Of the whole model, simulated.
  Activity activity;
  std::string failure;  ///< Why there is no time.
};

/// Simulates the workload once for each value, with schedules chosen anew for each NPU, and stores nothing. A value
/// that makes no NPU, or one that the model does not fit, is a point with a failure. `found` gets each as it comes.
void sweep(const Setup& setup, const HardwareSweep& plan, const Control& control,
           const std::function<void(const SweepPoint&)>& found);

}  // namespace temper::jobs
