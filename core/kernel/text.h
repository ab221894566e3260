#pragma once

#include <string>

#include "core/kernel/kernel.h"

namespace temper {

/// The kernel's identity, as readable lines that begin with a format version. Kernels with equal text are the same.
/// Stored schedules are keyed by it.
std::string canonicalText(const Kernel& kernel);

/// A primitive and its attributes, such as "reduce max". A constant is not told from another.
std::string textOf(const Op& primitive);

/// A short name made from the structure, such as "matmul_197x3072x768_gelu". Only letters, digits and underscores.
std::string shortName(const Kernel& kernel);

}  // namespace temper
