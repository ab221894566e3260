#include "backends/cpu/operands.h"
#include "backends/cpu/isa.h"
#include "core/graph/blocks.h"
#include "core/kernel/limits.h"

#include <algorithm>

namespace temper::cpu {
namespace {

/// A longer row would not stay in a cache.
constexpr int64_t kLongestKeptRow = 1 << 16;

}  // namespace

bool isReadableInPlace(const Kernel& kernel, Role over, const Arithmetic& arithmetic) {
  const Term& left = factorOf(kernel, over, 0);
  // The rows are evenly spaced only if no limit leaves gaps between them.
  for (size_t axis = 1; axis < kernel.axes.size(); ++axis) {
    if (kernel.axes[axis].role == Role::Row && kernel.axes[axis - 1].role == Role::Row && kernel.axes[axis].limit >= 0)
      return false;
  }
  const bool grouped = !isLimited(kernel, over) && strideOver(kernel, left.layout, over) == 1 &&
                       extentOf(kernel, over) % arithmetic.group == 0;
  return left.type == arithmetic.left && (arithmetic.group == 1 || grouped) &&
         strideOver(kernel, left.layout, Role::Row);
}

bool hasRaggedRows(const Kernel& kernel) {
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (raggedAlong(kernel, axis)) return true;
  }
  return false;
}

bool multipliesInBytes(const Kernel& kernel, const Device& device) {
  return kernel.terms[matMulOver(kernel, Role::Inner)].rounds &&
         (device.isa.starts_with("avx") || has(device, kByteDot));
}

int64_t packedRowBytes(const Kernel& kernel, const Device& device) {
  const int64_t depth = extentOf(kernel, Role::Inner);
  if (!multipliesInBytes(kernel, device)) return depth * byteSize(DType::F32);
  return depth + depth / formatOf(blockWeightsOf(kernel).value()).group * 2 * byteSize(DType::F32);
}

bool canSplitKeys(const Kernel& kernel) {
  // One thread puts the parts together, and each part of the result is kept until then.
  constexpr int64_t kMostResults = 1 << 13;
  if (extentOf(kernel, Role::Batch) * extentOf(kernel, Role::Row) * extentOf(kernel, Role::Column) > kMostResults)
    return false;
  return kernel.terms[matMulOver(kernel, Role::Inner)].operands[0] == softmaxOf(kernel);
}

std::optional<int> termWorthKeeping(const Kernel& kernel) {
  const size_t inner = lastAxis(kernel, Role::Inner);
  if (axesWith(kernel, Role::Inner).count() > 1 || kernel.axes[inner].extent > kLongestKeptRow) return {};
  const std::vector<AxisSet> variation = variationOf(kernel);
  for (const Term& reduction : kernel.terms) {
    if (reduction.kind != Term::Kind::Reduce) continue;
    const int index = reduction.operands[0];
    const Term& term = kernel.terms[index];
    const auto reads = [&](const Term& other) {
      return other.kind == Term::Kind::Apply && std::ranges::count(other.operands, index) > 0;
    };
    const bool costly = term.kind == Term::Kind::Apply && term.op == ScalarOp::Exp && variation[index][inner];
    if (costly && std::ranges::any_of(kernel.terms, reads)) return index;
  }
  return {};
}

}  // namespace temper::cpu
