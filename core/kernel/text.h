#pragma once

#include <string>

#include "core/kernel/kernel.h"

namespace temper {

/// The kernel's identity, as readable lines that begin with a format version. Kernels with equal text are the same.
/// Stored schedules are keyed by it.
std::string canonicalText(const Kernel& kernel);

/// Of the kernel with this canonical text. Nothing if the text is in another format, or not a kernel's.
std::optional<Family> familyOfText(std::string_view text);

/// The inverse of canonicalText, for any kernel but a Fallback. Nothing if the text is not a sound kernel's.
std::optional<Kernel> kernelOfText(const std::string& text);

/// A primitive and its attributes, such as "reduce max". A constant is not told from another.
std::string textOf(const Op& primitive);

/// A short name made from the structure, such as "matmul_197x3072x768_gelu". Only letters, digits and underscores.
std::string shortName(const Kernel& kernel);

}  // namespace temper
