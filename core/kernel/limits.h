#pragma once

#include <functional>
#include <map>

#include "core/kernel/kernel.h"

/// Kernels whose loops end, or whose stores start, where an argument says.
namespace temper {

/// Whether it has a limit or a shift.
bool hasLimits(const Kernel& kernel);
/// Whether an axis of this role has a limit.
bool isLimited(const Kernel& kernel, Role role);
/// The axis along which the limit of `axis` changes, if it does.
std::optional<size_t> raggedAlong(const Kernel& kernel, size_t axis);

/// The elements of the arguments that give limits or the shift, by argument.
using LimitValues = std::map<int, std::vector<int64_t>>;

/// Asks `valuesOf` for each such argument.
LimitValues limitsIn(const Kernel& kernel, const std::function<std::vector<int64_t>(int argument)>& valuesOf);
/// Those at which the kernel is tuned and its work is counted.
LimitValues usualLimitsOf(const Kernel& kernel);
LimitValues randomLimitsOf(const Kernel& kernel, uint64_t seed);

/// Kernels with fixed extents and the same arguments that together do what this one must at these limits. There is one
/// for each part of a ragged axis, and none that would store nothing.
std::vector<Kernel> specialised(const Kernel& kernel, const LimitValues& limits);

}  // namespace temper
