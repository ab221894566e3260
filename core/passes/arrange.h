#pragma once

#include "core/kernel/kernel.h"

namespace temper {

/// Gives the axes of a fresh kernel, which are Inner, HeadDim or else Row, their final roles and order, and merges
/// those that every layout treats as one. Equal computations over differently written shapes become the same kernel.
void arrangeAxes(Kernel& kernel);

}  // namespace temper
