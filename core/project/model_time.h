#pragma once

#include <span>

#include "core/project/records.h"

namespace temper {

/// The sum of count × time over the kernels that are tuned, once each of them has that time.
std::optional<double> modelTime(std::span<const KernelResult> kernels, std::optional<double> KernelResult::* time);

}  // namespace temper
