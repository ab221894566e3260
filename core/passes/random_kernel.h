#pragma once

#include "core/kernel/kernel.h"

namespace temper {

/// A small random kernel over ragged shapes, of a family that goes round with the seed.
Kernel randomKernel(uint64_t seed);

}  // namespace temper
