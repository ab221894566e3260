#include "core/kernel/limits.h"
#include "core/support/error.h"

#include <algorithm>
#include <random>
#include <utility>

namespace temper {
namespace {

/// Gives each limit's argument the values that `choose` makes of its axis and their number, and the shift its own.
LimitValues limitsBy(const Kernel& kernel, const std::function<int64_t(const Axis&, int64_t, int64_t)>& choose,
                     int64_t shift) {
  LimitValues limits;
  for (const Axis& axis : kernel.axes) {
    if (axis.limit < 0) continue;
    const int argument = kernel.terms[axis.limit].argument;
    std::vector<int64_t>& values = limits[argument];
    values.resize(kernel.arguments[argument].type.count());
    for (int64_t place = 0; int64_t& value : values) value = choose(axis, place++, std::ssize(values));
  }
  if (kernel.shift) limits[kernel.terms[kernel.shift->term].argument] = {shift};
  return limits;
}

/// Keeps `count` points of an axis, from `first`.
void narrowAxis(Kernel& kernel, size_t axis, int64_t first, int64_t count) {
  const auto move = [&](Layout& layout) {
    if (layout.strides.empty()) return;
    layout.offset += first * layout.strides[axis];
    if (count == 1) layout.strides[axis] = 0;
  };
  kernel.axes[axis].extent = count;
  for (Term& term : kernel.terms) move(term.layout);
  move(kernel.store);
}

void specialise(Kernel kernel, const LimitValues& limits, std::vector<Kernel>& pieces) {
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (kernel.axes[axis].limit < 0) continue;
    if (const std::optional<size_t> along = raggedAlong(kernel, axis)) {
      for (int64_t part = 0; part < kernel.axes[*along].extent; ++part) {
        Kernel one = kernel;
        narrowAxis(one, *along, part, 1);
        specialise(std::move(one), limits, pieces);
      }
      return;
    }
    const Axis whole = std::exchange(kernel.axes[axis], {kernel.axes[axis].role, kernel.axes[axis].extent});
    const Term& limit = kernel.terms[whole.limit];
    const int64_t extent =
        std::clamp<int64_t>(limits.at(limit.argument).at(limit.layout.offset), whole.role == Role::Inner, whole.extent);
    if (extent == 0) return;
    // A sum over one element still has its operands move along it.
    kernel.axes[axis].extent = extent;
    if (whole.role != Role::Inner) narrowAxis(kernel, axis, 0, extent);
  }
  pieces.push_back(std::move(kernel));
}

}  // namespace

bool hasLimits(const Kernel& kernel) {
  return kernel.shift || std::ranges::any_of(kernel.axes, [](const Axis& axis) { return axis.limit >= 0; });
}

bool isLimited(const Kernel& kernel, Role role) {
  return std::ranges::any_of(kernel.axes, [role](const Axis& axis) { return axis.role == role && axis.limit >= 0; });
}

std::optional<size_t> raggedAlong(const Kernel& kernel, size_t axis) {
  if (kernel.axes[axis].limit < 0) return {};
  const Shape& strides = kernel.terms[kernel.axes[axis].limit].layout.strides;
  const auto moving = std::ranges::find_if(strides, [](int64_t stride) { return stride != 0; });
  return moving == strides.end() ? std::nullopt : std::optional<size_t>(moving - strides.begin());
}

LimitValues limitsIn(const Kernel& kernel, const std::function<std::vector<int64_t>(int)>& valuesOf) {
  LimitValues limits = usualLimitsOf(kernel);
  for (auto& [argument, values] : limits) {
    std::vector<int64_t> given = valuesOf(argument);
    if (given.size() != values.size())
      throw InputError("a limit needs {} values, and has {}", values.size(), given.size());
    values = std::move(given);
  }
  return limits;
}

LimitValues usualLimitsOf(const Kernel& kernel) {
  const auto share = [](const Axis& axis, int64_t place, int64_t count) {
    return axis.usual == 0 ? axis.extent : (place + 1) * axis.usual / count - place * axis.usual / count;
  };
  return limitsBy(kernel, share, kernel.shift ? kernel.shift->highest : 0);
}

LimitValues randomLimitsOf(const Kernel& kernel, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
  const auto draw = [&](const Axis& axis, int64_t place, int64_t count) {
    const int64_t most = axis.usual == 0 ? axis.extent - 1 : std::min(2 * ceilDiv(axis.usual, count), axis.extent);
    return place == 0 ? 1 + below(std::max<int64_t>(most, 1)) : below(most + 1);
  };
  return limitsBy(kernel, draw, kernel.shift ? below(kernel.shift->highest + 1) : 0);
}

std::vector<Kernel> specialised(const Kernel& kernel, const LimitValues& limits) {
  Kernel placed = kernel;
  if (const std::optional<Shift> shift = std::exchange(placed.shift, std::nullopt)) {
    const int64_t start = limits.at(kernel.terms[shift->term].argument).at(0);
    placed.store.offset += std::clamp<int64_t>(start, 0, shift->highest) * shift->stride;
  }
  std::vector<Kernel> pieces;
  specialise(std::move(placed), limits, pieces);
  return pieces;
}

}  // namespace temper
