#pragma once

#include "app/jobs/plan/samples.h"
#include "app/jobs/target_connection.h"
#include "backends/worker/remote_plan.h"

namespace temper::jobs {

/// A plan, and the worker's copy of it under the default schedules.
struct LoadedModel {
  std::shared_ptr<const Model> model;
  worker::RemotePlan plan;
};

struct MeasuredLoss {
  double mean = 0;
  double upper = 0;  ///< Two standard errors higher, so that a search cannot win by fitting its samples.
};

/// Measures how far plans of one model fall from FP32.
class LossMeter {
public:
  /// Runs the search's samples in FP32: this many, or if that is 0 as many as a trial has time for. The connection and
  /// the cache must outlive it. It uses the worker's slots 0 and 1.
  LossMeter(TargetConnection& connection, worker::WeightCache& cache, LossSamples samples, int count);

  const LossSamples& samples() const { return samples_; }
  /// For one of the search's samples, on average.
  double passSeconds() const { return passSeconds_; }
  /// kKlFigure if the model has logits, and otherwise kErrorFigure.
  std::string naturalFigure() const;

  /// Throws InputError if the search would leave no row that this figure could be reported on.
  void requireHeldOutRows(const std::string& figure) const;

  /// In place of the last one. Throws RunError if it does not fit in memory.
  LoadedModel load(Model model);
  /// On the first `count` of the search's samples. It is infinite if an output is not finite.
  MeasuredLoss lossOf(LoadedModel& loaded, const std::string& figure, size_t count) const;
  /// On as many of the other samples as a few seconds allow.
  PrecisionCost heldOutCostOf(const PlanOptions& options);

private:
  LoadedModel loadInto(int slot, Model model);

  TargetConnection& connection_;
  worker::WeightCache& cache_;
  LossSamples samples_;
  std::vector<std::vector<Tensor>> exact_;  ///< For each of the search's samples.
  double passSeconds_ = 0;
};

/// The KL or the relative error of the worst output. Infinite if an output is not finite.
double figureIn(const PrecisionCost& cost, const std::string& figure);

}  // namespace temper::jobs
