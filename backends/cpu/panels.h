#pragma once

#include "core/kernel/kernel.h"

namespace temper::cpu {

/// Panels of columns, each of which a tile reads from start to end: [panel][step][column][place in the group].
struct Panels {
  int width = 1;
  int64_t columns = 1;  ///< Of one panel. A multiple of `width`.
  int64_t depth = 1;
  int group = 1;  ///< How much of the depth one step takes. The last step is filled up with zeros.

  int64_t steps() const { return ceilDiv(depth, group); }
  /// The elements from one panel to the next. Its depth is rounded up, so that whole squares can be transposed.
  int64_t size() const { return roundUp(depth, int64_t{width} * group) * columns; }
};

}  // namespace temper::cpu
