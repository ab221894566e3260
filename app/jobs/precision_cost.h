#pragma once

#include "app/jobs/site.h"

namespace temper::jobs {

/// Whether the user has asked for a precision that is neither the model's own nor FP32.
bool hasPrecisionCost(const Model& model);

/// Compares a converted model's outputs with those that it gives in FP32, under the default schedules. The worker is
/// replaced first, so that it holds no other model.
PrecisionCost precisionCostOn(Site& site, const Model& model, std::span<const Tensor> inputs,
                              std::span<const Tensor> outputs);

/// The same on the reference interpreter, for the data that the model was loaded with.
PrecisionCost interpretedPrecisionCost(const Model& model, std::span<const Tensor> outputs,
                                       const std::stop_token& stop);

}  // namespace temper::jobs
