#pragma once

#include "app/jobs/target_connection.h"

namespace temper::jobs {

/// Whether the user has asked for a precision that is neither the model's own nor FP32.
bool hasPrecisionCost(const Model& model);
/// Whether its cost can be measured too, which takes data or inputs that stand in for it.
bool canMeasurePrecisionCost(const Model& model);

/// Compares a converted model's outputs with those that it gives in FP32.
class Fp32Comparison {
public:
  /// Gives a model's outputs for its own inputs.
  using Forward = std::function<std::vector<Tensor>(const std::shared_ptr<const Model>&)>;

  explicit Fp32Comparison(Forward forward) : forward_(std::move(forward)) {}

  /// `model` was loaded with this sample. Samples wait here, so that the two precisions seldom change places.
  void add(std::shared_ptr<const Model> model, std::vector<Tensor> outputs);
  /// Of the samples that there was memory and time for.
  PrecisionCost finish();

private:
  void compareWaiting();

  Forward forward_;
  std::vector<std::pair<std::shared_ptr<const Model>, std::vector<Tensor>>> waiting_;
  int64_t waitingBytes_ = 0;
  PrecisionMeter meter_;
  std::string failure_;
};

/// Over every sample of the workload's data, of which `model` has the first and gave `outputs`. The worker is replaced
/// first, so that it holds no other model.
PrecisionCost precisionCostOn(TargetConnection& connection, const Setup& setup, const Model& model,
                              std::vector<Tensor> outputs);

}  // namespace temper::jobs
