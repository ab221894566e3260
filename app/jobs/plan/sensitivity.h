#pragma once

#include "app/jobs/plan/loss_meter.h"
#include "core/passes/layers.h"

namespace temper::jobs {

/// How the loss answers to noise on one layer's weights. It grows with the noise's variance.
struct Sensitivity {
  double lossPerVariance = 0;  ///< As additiveLoss counts it.
  double meanSquare = 0;       ///< Of the weights.
};

/// Adds a little noise to the weights of one layer after another, and runs the FP32 model. Where `seconds` does not
/// allow that, neighbours of one kind get it together and share the loss. Each entry of `kinds` names layers of one
/// kind. `tick` is told the share that is done.
std::map<std::string, Sensitivity> measureSensitivities(LossMeter& meter, const std::string& figure,
                                                        std::span<const std::vector<std::string>> kinds, double seconds,
                                                        const std::function<void(double)>& tick);

}  // namespace temper::jobs
