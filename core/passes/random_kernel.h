#pragma once

#include "core/kernel/kernel.h"

namespace temper {

/// A small random kernel over ragged shapes, of a family and a precision that go round with the seed. Any 20 seeds
/// in a row give one Contraction in each precision.
Kernel randomKernel(uint64_t seed);

/// One with run-time extents or block-quantised weights.
Kernel randomRunTimeKernel(uint64_t seed);

}  // namespace temper
