#pragma once

#include <span>

#include "core/project/records.h"

namespace temper::gui {

/// A run's trials as the points of a plot, for one kernel or for the whole model.
class Convergence {
public:
  struct Mark {
    size_t trial = 0;  ///< An index into the run's trials.
    int kernel = 0;
    bool failed = false;
    /// For the model, its time with this trial's schedule and the best of every other kernel.
    std::optional<double> ms;
    std::optional<double> bestMs;  ///< So far.
  };

  /// Of the whole model if there is no kernel.
  explicit Convergence(std::optional<int> kernel = std::nullopt) : kernel_(kernel) {}

  /// Adds a mark for each of its trials that it has not seen. Earlier calls must have had the start of `trials`.
  void extend(std::span<const Trial> trials, std::span<const KernelResult> kernels);

  std::optional<int> kernel() const { return kernel_; }
  /// In order, so that the first is trial 1.
  const std::vector<Mark>& marks() const { return marks_; }

private:
  std::optional<int> kernel_;
  size_t seen_ = 0;
  std::vector<std::optional<double>> bestMs_;
  std::vector<Mark> marks_;
};

}  // namespace temper::gui
