#pragma once

#include <optional>

#include "backends/cpu/arithmetic.h"

/// What the spaces and the generators both need to know about a kernel's operands.
namespace temper::cpu {

/// The index of the last axis with this role.
size_t lastAxis(const Kernel& kernel, Role role);

/// The left (0) or right (1) operand of the Product over a role.
const Term& factorOf(const Kernel& kernel, Role over, int side);

/// How far a layout moves for each step along all the axes of a role, taken row-major, if that is always the same.
std::optional<int64_t> strideOver(const Kernel& kernel, const Layout& layout, Role role);

/// Whether a register tile can read the left operand of the Product over a role where it lies.
bool isReadableInPlace(const Kernel& kernel, Role over, const Arithmetic& arithmetic);

/// The costly term of a RowReduce that more than one pass over the row needs, such as a softmax's exponential.
std::optional<int> termWorthKeeping(const Kernel& kernel);

}  // namespace temper::cpu
