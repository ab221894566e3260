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

std::optional<double> defaultMsOf(const RunRecord& run) {
  return run.confirmation ? run.confirmation->defaultMs : std::nullopt;
}

std::optional<double> tunedMsOf(const RunRecord& run) {
  return run.confirmation ? std::optional(run.confirmation->tunedMs) : std::nullopt;
}

std::optional<double> latencyOf(const RunRecord& run, std::span<const KernelResult> kernels) {
  return run.confirmation ? run.confirmation->tunedMs : modelTime(kernels, &KernelResult::bestMs);
}

}  // namespace temper
