#include "core/project/model_time.h"

namespace temper {

std::optional<double> modelTime(std::span<const KernelResult> kernels, std::optional<double> KernelResult::* time) {
  std::optional<double> total;
  for (const KernelResult& result : kernels) {
    if (result.kernel.family == Family::Fallback) continue;
    if (!(result.*time)) return std::nullopt;
    total = total.value_or(0) + *(result.*time) * result.kernel.count;
  }
  return total;
}

Estimate bestOf(const KernelResult& result) {
  const bool isAnchor = result.isDefault() && result.defaultInterval;
  return {result.bestMs, isAnchor ? Interval() : result.bestInterval};
}

Estimate absoluteBestOf(const KernelResult& result) {
  return {result.bestMs, combined(bestOf(result).interval, result.defaultInterval)};
}

Estimate modelEstimate(std::span<const KernelResult> kernels, Estimate (*estimateOf)(const KernelResult&)) {
  Estimate sum{modelTime(kernels, &KernelResult::bestMs)};
  if (!(sum.ms > 0)) return sum;
  Interval whole{0, 0};
  for (const KernelResult& result : kernels) {
    if (result.kernel.family == Family::Fallback) continue;
    const std::optional<Interval> own = estimateOf(result).interval;
    if (!own) return sum;
    const double share = *result.bestMs * result.kernel.count / *sum.ms;
    whole = {whole.low + share * own->low, whole.high + share * own->high};
  }
  return {sum.ms, whole};
}

std::optional<Speedup> speedupOf(const KernelResult& result) {
  return result.isDefault() ? std::nullopt : speedupOf({result.defaultMs, Interval()}, bestOf(result));
}

std::optional<Speedup> speedupOf(const RunRecord& run) {
  if (!run.confirmation || run.tunedKernels == 0) return std::nullopt;
  return speedupOf({run.confirmation->defaultMs, Interval()},
                   {run.confirmation->tunedMs, run.confirmation->tunedInterval});
}

std::optional<double> defaultMsOf(const RunRecord& run) {
  return run.confirmation ? run.confirmation->defaultMs : std::nullopt;
}

std::optional<double> tunedMsOf(const RunRecord& run) {
  return run.confirmation ? std::optional(run.confirmation->tunedMs) : std::nullopt;
}

std::vector<GainStep> gainStepsOf(const RunRecord& run) {
  if (!run.confirmation || !run.confirmation->defaultMs) return {};
  const Confirmation& whole = *run.confirmation;
  if (!whole.steps.empty()) return whole.steps;
  return {{whole.precisionCost ? GainStep::Kind::Precision : GainStep::Kind::Given, *whole.defaultMs},
          {GainStep::Kind::Schedules, whole.tunedMs}};
}

std::optional<double> roomToRoofline(const References& references, std::span<const KernelResult> results) {
  const std::optional<double> bestMs = modelTime(results, &KernelResult::bestMs);
  if (!(bestMs > 0) || !references.roofline) return std::nullopt;
  // Kernel by kernel, so that one peak which was measured too low does not hide the room in the others.
  double aboveMs = 0;
  for (size_t kernel = 0; kernel < results.size(); ++kernel) {
    const KernelResult& result = results[kernel];
    if (result.kernel.family == Family::Fallback) continue;
    aboveMs += result.kernel.count *
               std::max(result.bestMs.value_or(0) - references.kernels.at(kernel).rooflineMs.value_or(0), 0.0);
  }
  return aboveMs / bestMs.value_or(1);
}

std::optional<double> latencyOf(const RunRecord& run, std::span<const KernelResult> kernels) {
  return run.confirmation ? run.confirmation->tunedMs : modelTime(kernels, &KernelResult::bestMs);
}

}  // namespace temper
