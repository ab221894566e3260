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

/// From the model as given to the result. Where the steps before it were not measured, the first is the default
/// schedules in the run's precision. Empty until the run is confirmed.
std::vector<GainStep> gainStepsOf(const RunRecord& run);

/// The share of the kernels' best times that lies above the roofline, once both are known.
std::optional<double> roomToRoofline(const References& references, std::span<const KernelResult> results);
/// With less room than this, other schedules seldom gain more than a few percent.
constexpr double kLittleRoom = 0.2;

/// The confirmed time, or until there is one the sum over the kernels.
std::optional<double> latencyOf(const RunRecord& run, std::span<const KernelResult> kernels);

}  // namespace temper
