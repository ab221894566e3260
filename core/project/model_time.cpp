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

}  // namespace temper
