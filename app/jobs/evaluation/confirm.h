#pragma once

#include "app/jobs/job.h"
#include "backends/worker/worker.h"

namespace temper::jobs {

class EvaluationPolicy;

/// The worker holds the model once under the defaults and once under the chosen schedules.
constexpr int kConfirmedCopies = 2;

struct Confirmed {
  Confirmation confirmation;
  ProfileRecord profile;        ///< Of the model as it is to be kept: only the times, the bytes and the trace.
  std::vector<Tensor> outputs;  ///< Of that model, for its inputs.
};

/// Runs the whole model under the chosen schedules, in turns with the defaults. A kernel that is slower there gets its
/// default back, with a note, and so do all if the model is no faster, faults or gives other outputs.
///
/// A kernel without a `defaultMs` has no working default. Then there is nothing to take turns with, and the outputs are
/// compared with the reference interpreter's. `tick` is called after each pass.
///
/// A simulator takes long over outputs, so a `helper` that is not null computes the tuned model's meanwhile.
///
/// If other work disturbs the passes, they are made once more. Sampling is cut short, and nothing is repeated, where
/// `secondsLeft` says that there is no time.
Confirmed confirm(worker::Worker& worker, worker::Worker* helper, const EvaluationPolicy& policy, const Model& model,
                  std::span<KernelResult> results, const std::stop_token& stop, const std::function<void()>& tick,
                  const std::function<double()>& secondsLeft);

/// For a model that is too large for a simulator to simulate functionally. The result is not verified, and has no
/// outputs.
Confirmed simulateTimingOnly(worker::Worker& worker, const EvaluationPolicy& policy, const Model& model,
                             std::span<KernelResult> results);

/// About how long two models of this speed take turns for.
double roundSeconds(double modelMs);

/// Whether something took so much longer than usual that the machine must have been disturbed.
bool showsDisturbance(double ms, double usualMs);

}  // namespace temper::jobs
