#pragma once

#include "core/kernel/bounds.h"

namespace temper {

/// The most that the reference of a kernel may take, by estimate, before only a sample of it is computed.
constexpr double kMostCheckSeconds = 0.5;

/// Which points of a kernel to check: all, if that is quick. Otherwise rows, and then batches and columns, are thinned
/// out to the first and the last few, both sides of the edges of tiles whose size is a power of two, and seeded
/// stretches in between.
Selection checkedPointsOf(const Kernel& kernel, uint64_t seed);

}  // namespace temper
