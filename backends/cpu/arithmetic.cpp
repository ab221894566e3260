#include "backends/cpu/arithmetic.h"

#include "backends/cpu/isa.h"
#include "backends/cpu/operands.h"
#include "core/kernel/limits.h"

namespace temper::cpu {

Arithmetic arithmeticFor(const Kernel& kernel, const Device& device, Role over) {
  using Kind = Arithmetic::Kind;
  const DType left = factorOf(kernel, over, 0).type;
  const DType right = factorOf(kernel, over, 1).type;
  const DType sum = kernel.terms[matMulOver(kernel, over)].type;
  if (left == DType::BF16 && right == DType::BF16 && has(device, kBfloatDot))
    return {Kind::DotBfloat, left, right, sum, 2};
  if (left == DType::U8 && right == DType::I8) {
    const bool x86 = device.isa.starts_with("avx");
    if (x86 && has(device, kByteDot)) return {Kind::DotBytes, left, right, sum, 4};
    const bool summable = kernel.arguments[factorOf(kernel, over, 1).argument].constant && !isLimited(kernel, over);
    if (summable && (x86 || has(device, kByteDot)))
      return {x86 ? Kind::DotPairs : Kind::DotSigned, DType::I8, right, sum, 4};
    if (x86) return {Kind::DotShorts, DType::I16, right, sum, 2};
  }
  return {Kind::Widening, sum, right, sum, 1};
}

}  // namespace temper::cpu
