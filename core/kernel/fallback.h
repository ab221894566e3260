#pragma once

#include <functional>

#include "core/kernel/kernel.h"

namespace temper {

/// Computes a Fallback kernel on the reference interpreter, for any target. `read` gives the value of each argument but
/// the last, which is the result.
Tensor runFallback(const Kernel& kernel, const std::function<Tensor(size_t argument, const TensorType&)>& read);

}  // namespace temper
