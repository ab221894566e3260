#pragma once

#include "app/jobs/evaluation/policy.h"
#include "app/jobs/tuning/deadlines.h"

namespace temper::jobs {

/// Confirms a run's results on the whole model, if there is memory and time for that, and says how long it will take.
class ConfirmationStep {
public:
  /// All of these must outlive it.
  ConfirmationStep(const Model& model, TargetConnection& connection, RunRecorder& recorder, Deadlines& deadlines)
      : model_(model), connection_(connection), recorder_(recorder), deadlines_(deadlines) {}

  /// Asks the worker whether the model can run at all. It comes before the rest.
  void checkRoom();
  /// For a run with a time limit, before its first trial. Gives up on confirming if that cannot fit, and tells the user
  /// what the limit leaves no room for.
  void planTime(const References& roofline, const Control& control);

  /// What would follow a search that ended with these trials, but for the baselines.
  double secondsAfterSearch(std::span<const Trial> trials);
  /// What earlier steps must leave it.
  double secondsToKeep(std::span<const KernelResult> results);

  /// Nothing if the whole model has not even a time. Results that lose in the model get their defaults back.
  std::optional<Confirmed> run(std::span<KernelResult> results, bool anyUnsettled, worker::Worker* helper,
                               const std::stop_token& stop);
  /// Why the model was not confirmed, or will not be, as the end of a sentence.
  const std::optional<std::string>& obstacle() const { return obstacle_; }

private:
  /// Nothing if the model is not going to be loaded.
  std::optional<double> loadSeconds();

  const Model& model_;
  TargetConnection& connection_;
  RunRecorder& recorder_;
  Deadlines& deadlines_;
  std::optional<std::string> obstacle_;
  std::optional<double> loadSeconds_;
};

/// Every trial's time is on the scale of its default's first one, so a slow spell then has inflated them all.
bool searchWasDisturbed(std::span<const Trial> trials, std::span<const KernelResult> results);

}  // namespace temper::jobs
