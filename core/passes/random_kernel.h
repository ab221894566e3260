#pragma once

#include "core/kernel/kernel.h"

namespace temper {

/// A small random kernel over ragged shapes, of a family and a precision that go round with the seed.
Kernel randomKernel(uint64_t seed);

}  // namespace temper
