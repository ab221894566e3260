#pragma once

#include "app/jobs/evaluation/confirm.h"
#include "app/jobs/evaluation/time_limit.h"
#include "backends/worker/remote_plan.h"
#include "search/finalists.h"

namespace temper::jobs {

/// All that a job does differently because times are measured or simulated. Measured times are noisy, but each run that
/// gives one also computes values that can be checked. Simulated times are exact, but values take a separate and much
/// slower functional simulation. A TargetConnection chooses the policy, once.
class EvaluationPolicy {
public:
  virtual ~EvaluationPolicy() = default;

  // Timing a whole model.

  /// As memoryShortage, for timing this many copies of the plan.
  virtual std::optional<std::string> shortageToTime(worker::Worker& worker, const Plan& plan, int copies) const = 0;
  /// Loads the model under each set of schedules, with all that it needs for `run` to give a time that counts.
  virtual std::vector<worker::RemotePlan> loadToTime(worker::Worker& worker, const Model& model,
                                                     std::span<const std::vector<Schedule>> schedules,
                                                     worker::Placement placement) const = 0;
  /// The time of one entry of a plan that was loaded so, on inputs that begin with its sizes.
  virtual double msOfEntry(worker::RemotePlan& plan, const Model& model, size_t entry,
                           std::span<const Tensor> inputs) const = 0;
  /// Whether a model that routes tokens by its data is timed on a seeded draw instead.
  virtual bool drawsRouting() const = 0;
  /// Why a whole model's values cannot be computed, as the end of a sentence.
  virtual std::optional<std::string> whyNotComputable(const Plan& plan) const = 0;
  /// How many of the passes that are wanted tell something new.
  virtual int usefulPasses(int wanted) const = 0;
  /// Whether other work on the machine can change a time.
  virtual bool canBeDisturbed() const = 0;

  // Choosing a kernel's schedule.

  /// The cheapest measurement that also checks the schedule's values.
  virtual Candidate checking(int kernel, const Schedule& schedule) const = 0;
  /// The cheapest one whose time can stand against a finalist's.
  virtual Candidate comparing(int kernel, const Schedule& schedule, std::optional<double> anchorMs) const = 0;
  /// Tells the measurer of the finalists that are known before any is measured.
  virtual void announceFinalists(Measurer& measurer, std::span<const KernelResult> results) const = 0;
  /// Nothing if no schedule works.
  virtual std::optional<Choice> choose(std::span<const Trial> trials, const Space& space, Measurer& measurer,
                                       const FinalistRecorder& record) const = 0;
  /// The note for a fastest trial that is kept although no time was left for finalists. Nothing if it must not be kept.
  virtual std::optional<std::string> noteOnFastestTrial() const = 0;
  /// The note for a kernel whose values cannot be checked, if it is one.
  virtual std::optional<std::string> whyUnchecked(const Kernel& kernel) const = 0;

  // Confirming the choice on the whole model.

  /// Why that cannot be done even with unlimited time, as the end of a sentence.
  virtual std::optional<std::string> whyNotConfirmable(worker::Worker& worker, const Plan& plan) const = 0;
  /// Whether a second worker can compute the tuned model's outputs meanwhile, without disturbing the first.
  virtual bool confirmsWithHelper() const = 0;
  /// What can be said of the whole model without confirming it, if anything. `begin` is called before any work on that.
  virtual std::optional<Confirmed> unconfirmed(worker::Worker& worker, const Model& model,
                                               std::span<KernelResult> results,
                                               const std::function<void()>& begin) const = 0;
  /// The run's message then. `why` is the end of a sentence.
  virtual std::string unconfirmedMessage(const std::string& why, std::span<const KernelResult> results,
                                         bool anyUnsettled) const = 0;

  // What these steps will take. Without `loadSeconds`, the whole model is not going to run.

  /// The roofline and the library's times.
  virtual double baselineSeconds(const Model& model, std::span<const Trial> trials) const = 0;
  /// The least that must follow a search, as it looks before any trial.
  virtual double leastSecondsAfterSearch(const Model& model, const References& roofline,
                                         std::optional<double> loadSeconds) const = 0;
  /// All that would follow a search that ended with these trials, but the baselines.
  virtual double secondsAfterSearch(const Model& model, std::span<const Trial> trials,
                                    std::optional<double> loadSeconds) const = 0;
  /// To keep back for the confirmation while finalists are measured,
  virtual double secondsToKeepForConfirming(const Model& model, std::span<const KernelResult> results,
                                            double loadSeconds) const = 0;
  /// and for comparing with FP32 while that goes on.
  virtual double secondsToKeepForFp32(const Model& model, double modelMs) const = 0;
  /// A note if the limit leaves no room for a search.
  virtual std::optional<std::string> whyTooShort(const TimeLimit& limit, const Plan& plan, const References& roofline,
                                                 double secondsAfterSearch) const = 0;
};

const EvaluationPolicy& measuredPolicy();
const EvaluationPolicy& simulatedPolicy();

/// Tells the user if the plan's times rest on a draw.
void noteRouting(const Plan& plan, const EvaluationPolicy& policy, const Control& control);

}  // namespace temper::jobs
