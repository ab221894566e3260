#include "app/gui/models/convergence.h"

#include <algorithm>

namespace temper::gui {

void Convergence::extend(std::span<const Trial> trials, std::span<const KernelResult> kernels) {
  bestMs_.resize(kernels.size());
  for (; seen_ < trials.size(); ++seen_) {
    const Trial& trial = trials[seen_];
    if (kernel_ && trial.kernel != *kernel_) continue;

    const std::optional<double> ms = msOf(trial.outcome);
    std::optional<double>& best = bestMs_[trial.kernel];
    if (ms) best = std::min(*ms, best.value_or(*ms));

    Mark mark{.trial = seen_, .kernel = trial.kernel, .failed = !ms, .bestMs = kernel_ ? best : trial.modelMs};
    if (ms && mark.bestMs) mark.ms = *mark.bestMs + (*ms - *best) * (kernel_ ? 1 : kernels[trial.kernel].kernel.count);
    // With a goal the fastest trial may not count, so the best is not the least.
    if (ms && !kernel_ && kernels.size() == 1) mark.ms = *ms * kernels.front().kernel.count;
    marks_.push_back(mark);
  }
}

}  // namespace temper::gui
