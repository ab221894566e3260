#pragma once

#include "core/kernel/plan.h"

/// The passes make only sound kernels and plans. These check one that came from outside, and throw InputError.
namespace temper {

/// Each term has the right number of operands, which come before it, and every load and store stays in its argument.
void verify(const Kernel& kernel);

/// Each step gives its kernel buffers that are large enough, and those lie in the arena. The kernels must be sound.
void verify(const Plan& plan);

}  // namespace temper
