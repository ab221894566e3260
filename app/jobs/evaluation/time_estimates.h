#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// How long sending the model's weights to a worker will take, judging by the time that one of them takes to compute.
double loadingSeconds(const Model& model);

/// How long measuring the roofline and the library will take, judging by these trials.
double referenceSeconds(const Model& model, std::span<const Trial> trials);

/// How long the work after a search will take, were the search to end with these trials: the finalists, the
/// confirmation and the cost of the precision. Without `loadSeconds`, the whole model is not going to run.
double measuredSecondsAfterSearch(const Model& model, std::span<const Trial> trials, std::optional<double> loadSeconds);

/// The least that confirming a model of this speed takes: loading it once, and a few passes under each set of
/// schedules.
double leastConfirmationSeconds(const Model& model, double modelMs, double loadSeconds, bool anyTuned);
/// How long comparing a converted model with FP32 takes on one sample, if it is compared.
double precisionCostSeconds(const Model& model, double modelMs);

/// As measuredSecondsAfterSearch, on a simulator, where nearly all of it is functional simulation.
double simulatedSecondsAfterSearch(const Model& model, std::optional<double> loadSeconds);

}  // namespace temper::jobs
