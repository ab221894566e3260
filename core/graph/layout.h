#pragma once

#include <optional>
#include <variant>

#include "core/graph/tensor.h"

namespace temper {

/// An affine map from a point of some index space to an element of a flat array: offset + Σ index × stride.
struct Layout {
  int64_t offset = 0;
  std::vector<int64_t> strides;

  bool operator==(const Layout&) const = default;
};

/// One place of the mixed-radix number that a row-major position is.
struct Digit {
  int64_t place = 1;  ///< What a step of it adds to the position.
  int64_t radix = 1;

  int64_t of(int64_t position) const { return position / place % radix; }
  bool operator==(const Digit&) const = default;
};

/// Row-major. An axis of extent 1 gets stride 0, here and everywhere, so that equal maps compare equal.
Layout contiguous(const Shape& shape);

/// Whether no two points reach the same element. It says no for the rare layouts whose axes interleave.
bool isInjective(const Shape& shape, const Layout& layout);

/// Asks for an axis to be split into (extent ÷ inner, inner).
struct Split {
  size_t axis = 0;
  int64_t inner = 1;
};

struct NotAffine {};

/// Chains two maps: `outer` leads from `space` to the row-major elements of `shape`, and `inner` leads on from there.
/// Gives the chained layout, or a split of `space` that brings one nearer, or says that there is none.
std::variant<Layout, Split, NotAffine> compose(const Shape& space, const Layout& outer, const Shape& shape,
                                               const Layout& inner);

/// The element that each point reaches, in row-major order.
std::vector<int64_t> offsetsOf(const Shape& shape, const Layout& layout);

}  // namespace temper
