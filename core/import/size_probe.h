#pragma once

#include <functional>

#include "core/import/dimensions.h"

namespace temper {

/// For an error: which values of the `asked` dimensions a model takes, as in `It takes "sequence" from 1 to 512`. No
/// file declares that, so `builds` is tried around the usual values, for a few seconds at most. Empty if none builds.
std::string sizesTaken(const std::vector<DeclaredInput>& inputs, const DimensionValues& asked,
                       const std::function<bool(const DimensionValues&)>& builds);

}  // namespace temper
