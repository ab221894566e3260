#include "core/kernel/kernel.h"

#include <algorithm>
#include <array>

#include "core/kernel/limits.h"
#include "core/support/error.h"

namespace temper {
namespace {

int64_t pointsIn(const Kernel& kernel, AxisSet axes) {
  Shape extents;
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (axes[axis]) extents.push_back(kernel.axes[axis].extent);
  }
  return countOf(extents);
}

int64_t sumOverUsualPieces(const Kernel& kernel, int64_t (*measure)(const Kernel&)) {
  int64_t sum = 0;
  for (const Kernel& piece : specialised(kernel, usualLimitsOf(kernel))) sum += measure(piece);
  return sum;
}

}  // namespace

std::string_view nameOf(Family family) {
  constexpr std::array<std::string_view, 5> kNames{"Contraction", "Attention", "RowReduce", "Map", "Fallback"};
  return kNames.at(static_cast<size_t>(family));
}

int64_t extentOf(const Kernel& kernel, Role role) { return pointsIn(kernel, axesWith(kernel, role)); }

Shape extentsOf(const Kernel& kernel) {
  Shape extents;
  for (const Axis& axis : kernel.axes) extents.push_back(axis.extent);
  return extents;
}

AxisSet axesWith(const Kernel& kernel, Role role) {
  AxisSet axes;
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) axes[axis] = kernel.axes[axis].role == role;
  return axes;
}

AxisSet axesOf(const Layout& layout) {
  AxisSet axes;
  for (size_t axis = 0; axis < layout.strides.size(); ++axis) axes[axis] = layout.strides[axis] != 0;
  return axes;
}

std::vector<AxisSet> variationOf(const Kernel& kernel) {
  std::vector<AxisSet> variation;
  for (const Term& term : kernel.terms) {
    AxisSet axes = axesOf(term.layout);
    for (const int operand : term.operands) axes |= variation[operand];
    if (term.kind == Term::Kind::Reduce || term.kind == Term::Kind::MatMul) axes &= ~axesWith(kernel, term.over);
    if (term.kind == Term::Kind::Softmax) axes |= axesWith(kernel, Role::Inner);
    variation.push_back(axes);
  }
  return variation;
}

std::vector<int64_t> storedElementsOf(const Kernel& kernel) {
  Shape extents = extentsOf(kernel);
  for (size_t axis = 0; axis < extents.size(); ++axis)
    extents[axis] = kernel.store.strides[axis] == 0 ? 1 : extents[axis];
  return offsetsOf(extents, kernel.store);
}

int matMulOver(const Kernel& kernel, Role role) {
  const auto found = std::ranges::find_if(
      kernel.terms, [&](const Term& term) { return term.kind == Term::Kind::MatMul && term.over == role; });
  ensure(found != kernel.terms.end(), "the kernel has no such matmul");
  return static_cast<int>(found - kernel.terms.begin());
}

bool readsBlocks(const Kernel& kernel) {
  return std::ranges::any_of(kernel.arguments, [](const Argument& argument) { return isBlocks(argument.type.dtype); });
}

std::optional<DType> blockWeightsOf(const Kernel& kernel) {
  if (kernel.family != Family::Contraction) return {};
  const Term& right = kernel.terms[kernel.terms[matMulOver(kernel, Role::Inner)].operands[1]];
  const DType type = kernel.arguments[right.argument].type.dtype;
  return isBlocks(type) ? std::optional(type) : std::nullopt;
}

bool hasUsualExtents(const Kernel& kernel) {
  return std::ranges::any_of(kernel.axes, [](const Axis& axis) { return axis.usual > 0; });
}

int64_t flopsOf(const Kernel& kernel) {
  if (hasUsualExtents(kernel)) return sumOverUsualPieces(kernel, flopsOf);
  constexpr int64_t kSoftmaxOperations = 5;  // max, subtract, exp, add, divide
  const std::vector<AxisSet> variation = variationOf(kernel);
  int64_t flops = 0;
  for (size_t index = 0; index < kernel.terms.size(); ++index) {
    const Term& term = kernel.terms[index];
    const int64_t points = pointsIn(kernel, variation[index]);
    switch (term.kind) {
      case Term::Kind::Apply: flops += points; break;
      case Term::Kind::Reduce: flops += points * extentOf(kernel, term.over); break;
      case Term::Kind::MatMul: flops += 2 * points * extentOf(kernel, term.over); break;
      case Term::Kind::Softmax: flops += kSoftmaxOperations * points; break;
      default: break;
    }
  }
  return flops;
}

int64_t bytesOf(const Kernel& kernel) {
  if (hasUsualExtents(kernel)) return sumOverUsualPieces(kernel, bytesOf);
  std::vector<int64_t> touched(kernel.arguments.size());
  const std::vector<AxisSet> variation = variationOf(kernel);
  for (size_t index = 0; index < kernel.terms.size(); ++index) {
    const Term& term = kernel.terms[index];
    if (term.kind == Term::Kind::Load) touched[term.argument] += pointsIn(kernel, variation[index]);
  }
  touched.back() = pointsIn(kernel, axesOf(kernel.store));
  int64_t bytes = 0;
  for (size_t index = 0; index < touched.size(); ++index) {
    const TensorType& type = kernel.arguments[index].type;
    const int64_t count = kernel.family == Family::Fallback ? type.count() : std::min(touched[index], type.count());
    bytes += isBlocks(type.dtype) && count > 0
                 ? static_cast<int64_t>(static_cast<__int128>(type.bytes()) * count / type.count())
                 : count * byteSize(type.dtype);
  }
  return bytes;
}

}  // namespace temper
