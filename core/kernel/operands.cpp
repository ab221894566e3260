#include "core/kernel/operands.h"

#include <algorithm>

namespace temper {

size_t lastAxis(const Kernel& kernel, Role role) {
  return std::ranges::upper_bound(kernel.axes, role, {}, &Axis::role) - kernel.axes.begin() - 1;
}

const Term& factorOf(const Kernel& kernel, Role over, int side) {
  return kernel.terms[kernel.terms[matMulOver(kernel, over)].operands[side]];
}

std::optional<int64_t> strideOver(const Kernel& kernel, const Layout& layout, Role role) {
  const size_t last = lastAxis(kernel, role);
  for (size_t axis = last; axis > 0 && kernel.axes[axis - 1].role == role; --axis) {
    if (layout.strides[axis - 1] != layout.strides[axis] * kernel.axes[axis].extent) return {};
  }
  return layout.strides[last];
}

int softmaxOf(const Kernel& attention) {
  return static_cast<int>(std::ranges::find(attention.terms, Term::Kind::Softmax, &Term::kind) -
                          attention.terms.begin());
}

}  // namespace temper
