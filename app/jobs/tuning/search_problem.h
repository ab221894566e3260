#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// A loaded workload that runs search on: a model on a target, or a recorded space.
class SearchProblem {
public:
  virtual ~SearchProblem() = default;

  virtual ModelId addTo(Project& project) const = 0;
  /// As its ModelRecord has it.
  virtual std::string fingerprint() const = 0;
  /// Known only of a recorded space.
  virtual std::optional<double> optimumMs() const { return std::nullopt; }

  /// Makes a run and takes it to its end. With no limit, the budget is the default one.
  virtual RunId start(Project& project, SearchSettings settings,
                      const std::optional<ComparisonSlot>& comparisonSlot) = 0;
  /// Takes a run of this workload to its end. Throws InputError if that would not be the same run.
  virtual void resume(Project& project, const RunRecord& run, const Budget& budget) = 0;
};

/// `control` must outlive these.
std::unique_ptr<SearchProblem> modelProblem(const Setup& setup, const Control& control);
std::unique_ptr<SearchProblem> recordedProblem(const Setup& setup, const Control& control);

/// Whichever of those the workload is for.
std::unique_ptr<SearchProblem> problemFor(const Setup& setup, const Control& control);
/// That of a stored model, which takes only its workers and its project from `setup`. Throws InputError if the model's
/// file has changed.
std::unique_ptr<SearchProblem> problemFor(Setup setup, const ModelRecord& model, const TargetName& target, int threads,
                                          const Control& control);

}  // namespace temper::jobs
