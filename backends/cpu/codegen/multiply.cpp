#include "backends/cpu/codegen/multiply.h"

#include <llvm/IR/IntrinsicsX86.h>

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsAArch64.h>
#include <array>
#include <bit>

#include "backends/cpu/codegen/functions.h"
#include "backends/cpu/codegen/operations.h"

namespace temper::cpu {
namespace {

using Kind = Arithmetic::Kind;
namespace intrinsic = llvm::Intrinsic;

/// For 4, 8 and 16 lanes.
using ByWidth = std::array<intrinsic::ID, 3>;
constexpr ByWidth kDotBfloat{intrinsic::x86_avx512bf16_dpbf16ps_128, intrinsic::x86_avx512bf16_dpbf16ps_256,
                             intrinsic::x86_avx512bf16_dpbf16ps_512};
constexpr ByWidth kDotBytes{intrinsic::x86_avx512_vpdpbusd_128, intrinsic::x86_avx512_vpdpbusd_256,
                            intrinsic::x86_avx512_vpdpbusd_512};
constexpr ByWidth kDotShorts{intrinsic::x86_sse2_pmadd_wd, intrinsic::x86_avx2_pmadd_wd,
                             intrinsic::x86_avx512_pmaddw_d_512};

constexpr ByWidth kPairsOfBytes{intrinsic::x86_ssse3_pmadd_ub_sw_128, intrinsic::x86_avx2_pmadd_ub_sw,
                                intrinsic::x86_avx512_pmaddubs_w_512};

llvm::Value* call(Ir& ir, const ByWidth& choices, int width, Values operands) {
  llvm::Function* function = intrinsic::getDeclaration(ir.GetInsertBlock()->getModule(),
                                                       choices.at(std::countr_zero(static_cast<unsigned>(width / 4))));
  for (size_t i = 0; i < operands.size(); ++i)
    operands[i] = ir.CreateBitCast(operands[i], function->getArg(i)->getType());
  return ir.CreateCall(function, operands);
}

llvm::Value* addSignedDot(Ir& ir, llvm::Value* sum, llvm::Value* left, llvm::Value* right) {
  llvm::Type* bytes = ir.vectorOf(DType::I8, 4 * widthOf(sum));
  return ir.CreateIntrinsic(intrinsic::aarch64_neon_sdot, {sum->getType(), bytes},
                            {sum, ir.CreateBitCast(left, bytes), ir.CreateBitCast(right, bytes)});
}

/// An empty instruction keeps sums of integers in their order. LLVM would finish one row of a tile before the next, or
/// turn the chain into a tree, and either spills the operands.
llvm::Value* keptInOrder(Ir& ir, llvm::Value* sum) {
  auto* type = llvm::FunctionType::get(sum->getType(), {sum->getType()}, false);
  return ir.CreateCall(llvm::InlineAsm::get(type, "", "=v,0", true), {sum});
}

}  // namespace

llvm::Value* loadLeft(Ir& ir, const Arithmetic& arithmetic, Pointer from, int width) {
  return ir.load(from.as(arithmetic.sum), ir.lanes(width), 0);
}

llvm::Value* loadRight(Ir& ir, const Arithmetic& arithmetic, Pointer from, int width) {
  llvm::Value* stored = ir.load(from, ir.lanes(width * arithmetic.group));
  return arithmetic.group == 4 ? stored : convert(ir, stored, arithmetic.right, arithmetic.left);
}

llvm::Value* accumulate(Ir& ir, const Arithmetic& arithmetic, llvm::Value* sum, llvm::Value* left, llvm::Value* right) {
  const int width = widthOf(sum);
  switch (arithmetic.kind) {
    case Kind::DotBfloat: return call(ir, kDotBfloat, width, {sum, left, right});
    case Kind::DotBytes: return call(ir, kDotBytes, width, {sum, left, right});
    case Kind::DotShorts: return ir.CreateAdd(sum, call(ir, kDotShorts, width, {left, right}));
    case Kind::DotPairs:
      return keptInOrder(ir, addPairsOfShorts(ir, sum, call(ir, kPairsOfBytes, width, {right, left}), 1));
    case Kind::DotSigned: return addSignedDot(ir, sum, right, left);
    case Kind::Widening: break;
  }
  return isFloat(arithmetic.sum) ? multiplyAdd(ir, left, right, sum) : ir.CreateAdd(sum, ir.CreateMul(left, right));
}

llvm::Value* addDotOfBytes(Ir& ir, llvm::Value* sum, llvm::Value* codes, llvm::Value* activations) {
  if (!sum) sum = llvm::Constant::getNullValue(codes->getType());
  if (ir.device().isa == "neon") return addSignedDot(ir, sum, codes, activations);
  return call(ir, kDotBytes, widthOf(codes), {sum, codes, activations});
}

llvm::Value* addPairsOfBytes(Ir& ir, llvm::Value* sum, llvm::Value* codes, llvm::Value* activations) {
  llvm::Value* pairs = call(ir, kPairsOfBytes, widthOf(codes), {codes, activations});
  return keptInOrder(ir, sum ? ir.CreateAdd(sum, pairs) : pairs);
}

llvm::Value* addPairsOfShorts(Ir& ir, llvm::Value* sum, llvm::Value* shorts, int factor) {
  llvm::Value* pairs =
      call(ir, kDotShorts, widthOf(shorts) / 2, {shorts, llvm::ConstantInt::get(shorts->getType(), factor)});
  return sum ? ir.CreateAdd(sum, pairs) : pairs;
}

llvm::Value* roundedToIntegers(Ir& ir, llvm::Value* floats) {
  return ir.CreateFreeze(
      ir.CreateFPToSI(ir.CreateUnaryIntrinsic(intrinsic::roundeven, floats), ir.vectorOf(DType::I32, widthOf(floats))));
}

}  // namespace temper::cpu
