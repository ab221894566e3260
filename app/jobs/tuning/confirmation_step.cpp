#include "app/jobs/tuning/confirmation_step.h"

#include <cmath>

#include "app/jobs/evaluation/time_estimates.h"
#include "core/project/model_time.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {

void ConfirmationStep::checkRoom() {
  obstacle_ = connection_.policy().whyNotConfirmable(connection_.worker(), model_.plan);
}

void ConfirmationStep::planTime(const References& roofline, const Control& control) {
  const EvaluationPolicy& policy = connection_.policy();
  const TimeLimit& limit = deadlines_.limit().value();
  double seconds = policy.leastSecondsAfterSearch(model_, roofline, loadSeconds());
  if (!obstacle_ && seconds > limit.mostSecondsAfterSearch()) {
    obstacle_ = fmt::format("takes about {:.0f} s, which the time limit does not allow", std::ceil(seconds));
    control.note(fmt::format("the result will not be verified on the whole model, since that {}.", *obstacle_));
    seconds = 0;
  }
  if (const auto why = policy.whyTooShort(limit, model_.plan, roofline, seconds)) control.note(*why);
}

std::optional<double> ConfirmationStep::loadSeconds() {
  if (obstacle_) return std::nullopt;
  if (!loadSeconds_) loadSeconds_ = loadingSeconds(model_);
  return loadSeconds_;
}

double ConfirmationStep::secondsAfterSearch(std::span<const Trial> trials) {
  return connection_.policy().secondsAfterSearch(model_, trials, loadSeconds());
}

double ConfirmationStep::secondsToKeep(std::span<const KernelResult> results) {
  const std::optional<double> load = deadlines_.limit() ? loadSeconds() : std::nullopt;
  return load ? connection_.policy().secondsToKeepForConfirming(model_, results, *load) : 0;
}

std::optional<Confirmed> ConfirmationStep::run(std::span<KernelResult> results, bool anyUnsettled,
                                               worker::Worker* helper, const std::stop_token& stop) {
  constexpr const char* kTooLong = "takes longer than the time limit has left";
  const EvaluationPolicy& policy = connection_.policy();
  const std::optional<double> modelMs = modelTime(results, &KernelResult::bestMs);
  if (!obstacle_ && ((!modelMs && anyUnsettled) || secondsToKeep(results) > deadlines_.secondsLeft()))
    obstacle_ = kTooLong;
  deadlines_.keep(0);
  const auto tick = [this] { recorder_.report(Phase::Confirming); };
  if (!obstacle_) {
    const double kept = policy.secondsToKeepForFp32(model_, modelMs.value_or(0));
    tick();
    try {
      return confirm(connection_.worker(), helper, policy, model_, results, stop, tick,
                     [&] { return deadlines_.secondsLeft() - kept; });
    } catch (const worker::OutOfTime&) {
      obstacle_ = kTooLong;
    }
  }
  return policy.unconfirmed(connection_.worker(), model_, results, tick);
}

bool searchWasDisturbed(std::span<const Trial> trials, std::span<const KernelResult> results) {
  std::vector<std::vector<double>> anchorsMs(results.size());
  for (const Trial& trial : trials) {
    const auto* timed = std::get_if<Timed>(&trial.outcome);
    if (timed && !timed->anchorMs.empty()) anchorsMs.at(trial.kernel).push_back(median(timed->anchorMs));
  }
  double firstMs = 0;
  double usualMs = 0;
  for (size_t kernel = 0; kernel < results.size(); ++kernel) {
    const KernelResult& result = results[kernel];
    if (!result.defaultMs) continue;
    firstMs += result.kernel.count * *result.defaultMs;
    usualMs += result.kernel.count * (anchorsMs[kernel].empty() ? *result.defaultMs : median(anchorsMs[kernel]));
  }
  return showsDisturbance(firstMs, usualMs);
}

}  // namespace temper::jobs
