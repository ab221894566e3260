#pragma once

#include "app/jobs/plan/kernel_times.h"
#include "app/jobs/plan/loss_meter.h"

namespace temper::jobs {

/// What a search of plans is to start from.
struct AnalysisRequest {
  const Model& model;  ///< With the default plan, at the sizes that are timed.
  KernelTimes& times;
  LossMeter* meter = nullptr;  ///< Null if only fusion is searched.
  std::string loss;
  Goal goal;
  bool placements = false;           ///< The target keeps tensors on chip, and prefetches.
  double seconds = 0;                ///< For the sensitivities.
  std::function<void(double)> tick;  ///< It is told the share that is done.
};

/// Times each fusion that the model has, and each format on a few layers of each kind. A layer's loss in a format is
/// its sensitivity times the error that the format makes on the layer's own inputs.
PlanAnalysis analysePlans(const AnalysisRequest& request);

}  // namespace temper::jobs
