#include "app/jobs/evaluation/time_limit.h"

#include <algorithm>
#include <cmath>

#include "backends/worker/sampling.h"
#include "core/kernel/sample.h"
#include "core/tuning/functional_time.h"

namespace temper::jobs {
namespace {

/// A default schedule usually reaches about two thirds of the roofline.
double likelyKernelMs(const References& references, size_t kernel) {
  return 1.5 * references.kernels.at(kernel).rooflineMs.value_or(0);
}

}  // namespace

double TimeLimit::end() const { return seconds_ + 0.7 * std::max(0.2 * seconds_, 3.0); }

double TimeLimit::lastTrialEnd(double secondsAfterSearch) const {
  return std::max(seconds_ - secondsAfterSearch, seconds_ / 2) + (end() - seconds_) / 2;
}

std::optional<std::string> TimeLimit::whyTooShort(const Plan& plan, const References& references,
                                                  double secondsAfterSearch) const {
  constexpr double kCompileSeconds = 0.03;
  // A candidate is checked, and then takes two turns with its anchor.
  constexpr double kRunsInTrial = 5;
  constexpr double kFewestTrials = 3;
  double defaults = 0;
  double longestTrial = 0;
  for (size_t index = 0; index < plan.kernels.size(); ++index) {
    const Kernel& kernel = plan.kernels[index].kernel;
    if (kernel.family == Family::Fallback) continue;
    const double ms = likelyKernelMs(references, index);
    defaults += std::min(checkSeconds(kernel), kMostCheckSeconds) + kCompileSeconds + worker::defaultTrialSeconds(ms);
    longestTrial = std::max(longestTrial, kCompileSeconds + kRunsInTrial * ms * 1e-3);
  }
  const double needed = defaults + kFewestTrials * longestTrial;
  if (needed <= std::max(seconds_ - secondsAfterSearch, seconds_ / 2)) return std::nullopt;
  return fmt::format(
      "{:g} s leaves little or no time for a search, since measuring the default schedules takes about "
      "{:.1f} s. The first trials need a limit of {:.0f} s.",
      seconds_, defaults, std::ceil(needed + std::min(needed, secondsAfterSearch)));
}

double likelyModelMs(const Plan& plan, const References& references) {
  double ms = 0;
  for (size_t index = 0; index < plan.kernels.size(); ++index)
    ms += plan.kernels[index].count * likelyKernelMs(references, index);
  return ms;
}

}  // namespace temper::jobs
