#pragma once

#include "app/jobs/target_connection.h"
#include "search/landscape.h"

namespace temper::jobs {

/// The strategy of a run whose trials a person chose.
constexpr std::string_view kByHand = "manual";

/// Checks and times schedules of a model's kernels that a person chooses, and keeps each as a trial in the project's
/// one manual run for that model and device. Each takes turns with the best that is known. It keeps its worker between
/// calls, which makes them quick.
class ManualTuner {
public:
  struct Verdict {
    Outcome outcome;
    std::optional<double> defaultMs;  ///< These are on the same scale.
    std::optional<double> bestMs;     ///< Of the project's choice for the kernel, or else the default.
    RunId run = 0;
    bool bestIsPinned = false;
  };

  /// `stop` ends it for good. Without the model's number in the project, the first trial adds the model.
  ManualTuner(Setup setup, std::shared_ptr<const Model> model, const std::stop_token& stop,
              std::optional<ModelId> stored = {});

  const Machine& machine() const { return connection_.machine(); }

  /// Does the slow part of a kernel's first trial, and stores nothing.
  void warmUp(int kernel);
  /// A schedule that the run has already tried keeps its result, unless it crashed or timed out. Throws InputError if
  /// it is illegal. With `thorough`, even a slow one gets enough samples for an interval.
  Verdict measure(int kernel, const Schedule& schedule, const Reason& reason = {.move = Move::Manual},
                  bool thorough = false);
  /// Measures each unknown cell, and calls `progress` after each. Only with `keep` are they trials.
  void sweep(int kernel, Landscape& landscape, bool keep, const std::function<void()>& progress);
  /// Measures and checks it, and makes it the kernel's schedule on this device until it is unpinned. Throws RunError if
  /// it does not work.
  Verdict pin(int kernel, const Schedule& schedule);

private:
  /// The default and the best of one kernel, on one scale.
  struct Baseline {
    Schedule best;
    std::vector<Trial> trials;  ///< Their measurements.
    std::optional<double> defaultMs;
    std::optional<double> bestMs;
  };

  std::optional<RunId> storedRun() const;
  const Baseline& baselineOf(int kernel);
  Outcome against(const Schedule& anchor, std::optional<double> anchorMs, int kernel, const Schedule& schedule,
                  bool thorough);
  RunId store(int kernel, std::span<const Trial> trials);

  Setup setup_;
  std::shared_ptr<const Model> model_;
  std::optional<ModelId> stored_;
  Project project_;
  TargetConnection connection_;
  std::vector<Space> spaces_;
  worker::KernelMeasurer measurer_;
  std::map<int, Baseline> baselines_;
};

}  // namespace temper::jobs
