#pragma once

#include "core/kernel/kernel.h"

namespace temper::cpu {

/// Panels of columns, each of which a tile reads from start to end: [panel][step][column][place in the group].
struct Panels {
  int width = 1;
  int64_t columns = 1;  ///< Of one panel. A multiple of `width`.
  int64_t depth = 1;
  int group = 1;         ///< How much of the depth one step takes. The last step is filled up with zeros.
  bool summed = false;   ///< Each ends with the sums of its columns of bytes, in int32.
  bool flipped = false;  ///< Its bytes are then made unsigned, by adding 128.

  int64_t steps() const { return ceilDiv(depth, group); }
  /// Its depth is rounded up, so that whole squares can be transposed.
  int64_t sumsAt() const { return roundUp(depth, int64_t{width} * group) * columns; }
  /// The elements from one panel to the next.
  int64_t size() const { return sumsAt() + (summed ? roundUp(columns * byteSize(DType::I32), kCacheLine) : 0); }
};

}  // namespace temper::cpu
