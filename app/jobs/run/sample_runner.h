#pragma once

#include "app/jobs/target_connection.h"
#include "backends/worker/remote_plan.h"

namespace temper::jobs {

/// Computes a model's outputs for one sample after another. The worker holds one model at a time, and is given the
/// weights again only when a sample needs another plan.
class SampleRunner {
public:
  using ScheduleSource = std::function<std::vector<Schedule>(const Plan&)>;

  explicit SampleRunner(TargetConnection& connection) : connection_(connection) {}

  /// For the model's own inputs, with the default schedules unless `schedulesFor` gives others. Throws RunError if it
  /// does not fit in memory.
  std::vector<Tensor> outputsOf(const std::shared_ptr<const Model>& model, const ScheduleSource& schedulesFor = {});

private:
  bool holds(const Model& model) const;

  TargetConnection& connection_;
  std::shared_ptr<const Model> loaded_;
  std::optional<worker::RemotePlan> plan_;
};

}  // namespace temper::jobs
