#include "core/graph/layout.h"

#include <algorithm>
#include <cstdlib>

namespace temper {
namespace {

struct StridedDigit : Digit {
  int64_t stride = 0;  ///< What a step of it adds to the element reached.
};

/// The fewest digits that describe the layout, least significant first.
std::vector<StridedDigit> digitsOf(const Shape& shape, const Layout& layout) {
  std::vector<StridedDigit> digits;
  int64_t place = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] == 1) continue;
    if (!digits.empty() && layout.strides[axis] == digits.back().stride * digits.back().radix) {
      digits.back().radix *= shape[axis];
    } else {
      digits.push_back({{place, shape[axis]}, layout.strides[axis]});
    }
    place *= shape[axis];
  }
  return digits;
}

/// A split of an axis that runs over this digit a whole number of times.
std::optional<Split> splitFor(const Shape& space, const Layout& outer, const Digit& digit) {
  for (size_t axis = 0; axis < space.size(); ++axis) {
    const int64_t stride = std::abs(outer.strides[axis]);
    const int64_t period = digit.place * digit.radix;
    if (stride == 0 || period % stride != 0) continue;
    const int64_t inner = period / stride;
    if (inner > 1 && inner < space[axis] && space[axis] % inner == 0) return Split{axis, inner};
  }
  return std::nullopt;
}

}  // namespace

Layout contiguous(const Shape& shape) {
  Layout layout{0, std::vector<int64_t>(shape.size())};
  int64_t stride = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    layout.strides[axis] = shape[axis] == 1 ? 0 : stride;
    if (__builtin_mul_overflow(stride, shape[axis], &stride)) stride = 0;  // Only an empty tensor gets here.
  }
  return layout;
}

bool isInjective(const Shape& shape, const Layout& layout) {
  std::vector<std::pair<int64_t, int64_t>> axes;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1) axes.emplace_back(std::abs(layout.strides[axis]), shape[axis]);
  }
  std::ranges::sort(axes);
  int64_t reach = 0;
  for (const auto& [stride, extent] : axes) {
    if (stride <= reach) return false;
    reach += stride * (extent - 1);
  }
  return true;
}

std::variant<Layout, Split, NotAffine> compose(const Shape& space, const Layout& outer, const Shape& shape,
                                               const Layout& inner) {
  Layout result{inner.offset, std::vector<int64_t>(space.size())};
  if (countOf(shape) == 0) return result;
  // The chain is affine if no digit ever carries into the next.
  for (const StridedDigit& digit : digitsOf(shape, inner)) {
    int64_t lowest = digit.of(outer.offset);
    int64_t highest = lowest;
    result.offset += lowest * digit.stride;
    for (size_t axis = 0; axis < space.size(); ++axis) {
      if (space[axis] == 1) continue;
      const int64_t step = digit.of(outer.strides[axis]);
      (step < 0 ? lowest : highest) += step * (space[axis] - 1);
      result.strides[axis] += step * digit.stride;
    }
    if (lowest >= 0 && highest < digit.radix) continue;
    if (const auto split = splitFor(space, outer, digit)) return *split;
    return NotAffine{};
  }
  return result;
}

std::vector<int64_t> offsetsOf(const Shape& shape, const Layout& layout) {
  std::vector<int64_t> offsets(countOf(shape));
  if (offsets.empty()) return offsets;
  offsets[0] = layout.offset;
  int64_t filled = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    for (int64_t position = filled; position < filled * shape[axis]; ++position) {
      offsets[position] = offsets[position - filled] + layout.strides[axis];
    }
    filled *= shape[axis];
  }
  return offsets;
}

}  // namespace temper
