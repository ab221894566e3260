#include "backends/cpu/arithmetic.h"

#include "backends/cpu/isa.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {

Arithmetic arithmeticFor(const Kernel& kernel, const Device& device, Role over) {
  using Kind = Arithmetic::Kind;
  const DType left = factorOf(kernel, over, 0).type;
  const DType right = factorOf(kernel, over, 1).type;
  const DType sum = kernel.terms[matMulOver(kernel, over)].type;
  if (left == DType::BF16 && right == DType::BF16 && has(device, kBfloatDot))
    return {Kind::DotBfloat, left, right, sum, 2};
  if (left == DType::U8 && right == DType::I8) {
    if (has(device, kByteDot)) return {Kind::DotBytes, left, right, sum, 4};
    if (device.isa.starts_with("avx")) return {Kind::DotShorts, DType::I16, right, sum, 2};
  }
  return {Kind::Widening, sum, right, sum, 1};
}

}  // namespace temper::cpu
