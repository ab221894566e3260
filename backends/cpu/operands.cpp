#include "backends/cpu/operands.h"

#include <algorithm>

namespace temper::cpu {
namespace {

/// A longer row would not stay in a cache.
constexpr int64_t kLongestKeptRow = 1 << 16;

}  // namespace

bool isReadableInPlace(const Kernel& kernel, Role over, const Arithmetic& arithmetic) {
  const Term& left = factorOf(kernel, over, 0);
  const bool grouped = strideOver(kernel, left.layout, over) == 1 && extentOf(kernel, over) % arithmetic.group == 0;
  return left.type == arithmetic.left && (arithmetic.group == 1 || grouped) &&
         strideOver(kernel, left.layout, Role::Row);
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
