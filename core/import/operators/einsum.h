#pragma once

#include "core/graph/arithmetic.h"

namespace temper {

/// NumPy's einsum, as matmuls from left to right. Throws InputError.
Value einsum(std::string equation, const std::vector<Value>& operands);

}  // namespace temper
