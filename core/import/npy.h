#pragma once

#include <ostream>
#include <string_view>

#include "core/graph/tensor.h"

namespace temper {

/// Reads NumPy's format, versions 1 to 3, in either byte order and either axis order. Throws InputError.
Tensor parseNpy(std::string_view file);

void writeNpy(std::ostream& stream, const Tensor& tensor);

}  // namespace temper
