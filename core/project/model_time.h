#pragma once

#include <span>

#include "core/project/records.h"

namespace temper {

/// The sum of count × time over the kernels that are tuned, once each of them has that time.
std::optional<double> modelTime(std::span<const KernelResult> kernels, std::optional<double> KernelResult::* time);

/// A kernel's best time on the scale of its default's, which is exact by definition.
Estimate bestOf(const KernelResult& result);
/// The same as a time of its own, to set against another run's.
Estimate absoluteBestOf(const KernelResult& result);
/// The sum of count × one of those.
Estimate modelEstimate(std::span<const KernelResult> kernels, Estimate (*estimateOf)(const KernelResult&));

/// Over the defaults. Nothing where those were kept, since a default is not tuned.
std::optional<Speedup> speedupOf(const KernelResult& result);
std::optional<Speedup> speedupOf(const RunRecord& run);

/// As the confirmation on the whole model showed them.
std::optional<double> defaultMsOf(const RunRecord& run);
std::optional<double> tunedMsOf(const RunRecord& run);

/// The confirmed time, or until there is one the sum over the kernels.
std::optional<double> latencyOf(const RunRecord& run, std::span<const KernelResult> kernels);

}  // namespace temper
