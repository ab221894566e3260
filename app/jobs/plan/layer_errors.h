#pragma once

#include "app/jobs/plan/loss_meter.h"
#include "core/passes/layers.h"

namespace temper::jobs {

/// Enough of a layer to work out, without running the model, how much each format disturbs its result.
class LayerExcerpt {
public:
  /// `inputs` are rows of the layer's left operand. Without any, it takes seeded ones and offers no smoothing.
  LayerExcerpt(const Graph& graph, const Layer& layer, std::span<const std::vector<double>> inputs);

  /// Each channel's factor is the square root of its usual size. Empty if it is not known.
  const Smoothing& smoothing() const { return smoothing_; }
  /// The variance of the noise on the weights that would disturb the result as much. Infinite if the format cannot hold
  /// the weights.
  double errorOf(const LayerFormat& format, bool smoothed) const;

private:
  Tensor resultIn(const PlanOptions& options) const;

  Graph graph_;  ///< A matmul with a few of the layer's columns.
  Tensor rows_;  ///< Each of length 1.
  Tensor exact_;
  Smoothing smoothing_;
};

/// For each layer, by name, rows of its left operand as the search's first samples give them in FP32.
std::map<std::string, std::vector<std::vector<double>>> layerInputsOf(LossMeter& meter);

}  // namespace temper::jobs
