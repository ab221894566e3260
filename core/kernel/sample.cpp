#include "core/kernel/sample.h"

#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "core/tuning/functional_time.h"

namespace temper {
namespace {

/// `count` of the indexes below `extent`, which is larger.
std::vector<int64_t> thinnedOut(int64_t extent, int64_t count, std::mt19937_64& random) {
  constexpr int64_t kStretch = 4;
  std::set<int64_t> picked;
  const auto pick = [&](int64_t first, int64_t length) {
    for (int64_t index = first; index < std::min(first + length, extent) && std::ssize(picked) < count; ++index)
      picked.insert(index);
  };
  const int64_t quarter = ceilDiv(count, 4);
  pick(0, quarter);
  pick(extent - quarter, quarter);
  // The first edge of each size of tile, and the last, where the ragged tile begins.
  for (auto tile = static_cast<int64_t>(std::bit_ceil<uint64_t>(quarter));
       tile < extent && std::ssize(picked) < 3 * quarter; tile *= 2) {
    pick(tile - 1, 2);
    pick((extent - 1) / tile * tile - 1, 2);
  }
  while (std::ssize(picked) < count) pick(static_cast<int64_t>(random() % extent), kStretch);
  return {picked.begin(), picked.end()};
}

}  // namespace

Selection checkedPointsOf(const Kernel& kernel, uint64_t seed) {
  Selection selection(kernel.axes.size());
  if (checkSeconds(kernel) <= kMostCheckSeconds) return selection;
  Kernel part = kernel;
  for (const auto& [role, fewest] : {std::pair(Role::Row, 48), {Role::Batch, 3}, {Role::Column, 256}}) {
    // All columns of an attention share their scores, which are most of the work.
    if (role == Role::Column && kernel.family == Family::Attention) break;
    while (checkSeconds(part) > kMostCheckSeconds / 2 && extentOf(part, role) >= 2 * fewest) {
      const auto size = [role = role](const Axis& axis) { return axis.role == role ? axis.extent : 0; };
      Axis& longest = *std::ranges::max_element(part.axes, {}, size);
      longest.extent = ceilDiv(longest.extent, 2);
    }
  }
  std::mt19937_64 random(seed);
  for (size_t axis = 0; axis < selection.size(); ++axis) {
    if (part.axes[axis].extent < kernel.axes[axis].extent)
      selection[axis] = thinnedOut(kernel.axes[axis].extent, part.axes[axis].extent, random);
  }
  return selection;
}

}  // namespace temper
