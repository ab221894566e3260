#pragma once

#include <span>

#include "core/project/records.h"

namespace temper {

/// The sum of count × time over the kernels that are tuned, once each of them has that time.
std::optional<double> modelTime(std::span<const KernelResult> kernels, std::optional<double> KernelResult::* time);

/// As the confirmation on the whole model showed them.
std::optional<double> defaultMsOf(const RunRecord& run);
std::optional<double> tunedMsOf(const RunRecord& run);

/// The confirmed time, or until there is one the sum over the kernels.
std::optional<double> latencyOf(const RunRecord& run, std::span<const KernelResult> kernels);

}  // namespace temper
