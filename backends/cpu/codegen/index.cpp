#include "backends/cpu/codegen/ir.h"

namespace temper::cpu {

std::optional<int64_t> Index::known() const {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
  return constant ? std::optional(constant->getSExtValue()) : std::nullopt;
}

Index operator+(Index a, Index b) {
  if (a.known() == 0) return b;
  return b.known() == 0 ? a : a.ir->index(a.ir->CreateNSWAdd(a.value, b.value));
}

Index operator-(Index a, Index b) { return b.known() == 0 ? a : a.ir->index(a.ir->CreateNSWSub(a.value, b.value)); }

Index operator*(Index a, Index b) {
  if (a.known() == 0 || b.known() == 1) return a;
  return b.known() == 0 ? b : a.ir->index(a.ir->CreateNSWMul(a.value, b.value));
}

Index operator/(Index a, Index b) { return b.known() == 1 ? a : a.ir->index(a.ir->CreateUDiv(a.value, b.value)); }

Index operator%(Index a, Index b) { return b.known() == 1 ? a * 0 : a.ir->index(a.ir->CreateURem(a.value, b.value)); }

Index operator+(Index a, int64_t b) { return a + a.ir->index(b); }
Index operator-(Index a, int64_t b) { return a - a.ir->index(b); }
Index operator*(Index a, int64_t b) { return a * a.ir->index(b); }
Index operator/(Index a, int64_t b) { return a / a.ir->index(b); }
Index operator%(Index a, int64_t b) { return a % a.ir->index(b); }

Index ceilDiv(Index a, int64_t b) { return (a + (b - 1)) / b; }
Index min(Index a, Index b) { return choose(isLess(a, b), a, b); }
Index min(Index a, int64_t b) { return min(a, a.ir->index(b)); }

Index choose(llvm::Value* condition, Index then, Index otherwise) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition)) return known->isOne() ? then : otherwise;
  return then.ir->index(then.ir->CreateSelect(condition, then.value, otherwise.value));
}

llvm::Value* isLess(Index a, Index b) { return a.ir->CreateICmpSLT(a.value, b.value); }
llvm::Value* isLess(Index a, int64_t b) { return isLess(a, a.ir->index(b)); }
llvm::Value* isEqual(Index a, Index b) { return a.ir->CreateICmpEQ(a.value, b.value); }
llvm::Value* isEqual(Index a, int64_t b) { return isEqual(a, a.ir->index(b)); }

Pointer operator+(Pointer pointer, Index elements) {
  if (elements.known() == 0) return pointer;
  Ir& ir = *pointer.ir;
  return ir.pointer(ir.CreateGEP(ir.getIntNTy(8 * byteSize(pointer.type)), pointer.value, elements.value),
                    pointer.type);
}

Pointer operator+(Pointer pointer, int64_t elements) { return pointer + pointer.ir->index(elements); }

}  // namespace temper::cpu
