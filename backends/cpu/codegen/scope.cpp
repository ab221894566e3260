#include "backends/cpu/codegen/scope.h"

#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/operands.h"
#include "core/support/error.h"

namespace temper::cpu {

Scope::Scope(Ir& ir, const Kernel& kernel, std::vector<Pointer> arguments, Role along, int width)
    : ir_(&ir),
      kernel_(&kernel),
      arguments_(std::move(arguments)),
      variation_(variationOf(kernel)),
      along_(lastAxis(kernel, along)),
      lanes_(ir.lanes(width)),
      coordinates_(kernel.axes.size(), ir.zero()),
      values_(kernel.terms.size()) {}

Scope Scope::at(Role role, Index position, int64_t active) const {
  Scope inner = *this;
  for (size_t axis = kernel_->axes.size(); axis-- > 0;) {
    if (kernel_->axes[axis].role != role) continue;
    if (axis == 0 || kernel_->axes[axis - 1].role != role) return inner.atAxis(axis, position, active);
    inner = inner.atAxis(axis, position % kernel_->axes[axis].extent, active);
    position = position / kernel_->axes[axis].extent;
  }
  return inner;
}

Scope Scope::atAxis(size_t axis, Index position, int64_t active) const {
  Scope inner = *this;
  inner.coordinates_[axis] = position;
  inner.fixed_[axis] = true;
  if (axis == along_) inner.lanes_ = ir_->lanes(lanes_.width, active);
  return inner;
}

Scope& Scope::hoist(int term) {
  std::vector<bool> needed(term + 1);
  needed[term] = true;
  const auto isSupplied = [](const Term& step) {
    return step.kind == Term::Kind::Reduce || step.kind == Term::Kind::MatMul || step.kind == Term::Kind::Softmax;
  };
  for (int index = term; index >= 0; --index) {
    const Term& step = kernel_->terms[index];
    needed[index] = needed[index] && !values_[index] && !isSupplied(step);
    for (const int operand : step.operands) needed[operand] = needed[operand] || needed[index];
  }
  for (int index = 0; index <= term; ++index) {
    const bool ready =
        std::ranges::all_of(kernel_->terms[index].operands, [&](int operand) { return values_[operand]; });
    if (needed[index] && ready && (variation_[index] & ~fixed_).none()) valueOf(index);
  }
  return *this;
}

Scope& Scope::bind(int term, llvm::Value* value) {
  values_[term] = value;
  return *this;
}

llvm::Value* Scope::valueOf(int term) {
  if (!values_[term]) values_[term] = compute(kernel_->terms[term]);
  return values_[term];
}

void Scope::storeResult() {
  llvm::Value* result = valueOf(static_cast<int>(values_.size()) - 1);
  ir_->store(result, resultAddress(), lanes_, kernel_->store.strides[along_]);
}

Index Scope::offsetOf(const Layout& layout) const {
  Index offset = ir_->index(layout.offset);
  for (size_t axis = 0; axis < coordinates_.size(); ++axis) offset = offset + coordinates_[axis] * layout.strides[axis];
  return offset;
}

llvm::Value* Scope::compute(const Term& term) {
  switch (term.kind) {
    case Term::Kind::Float: return splat(*ir_, term.type, lanes_.width, term.floating);
    case Term::Kind::Integer: return llvm::ConstantInt::get(ir_->vectorOf(term.type, lanes_.width), term.integer, true);
    case Term::Kind::Load:
      return term.operands.empty() ? ir_->load(addressOf(term), lanes_, term.layout.strides[along_]) : gather(term);
    case Term::Kind::Apply: break;
    default: bug("a generator did not supply a term");
  }
  Values operands;
  for (const int operand : term.operands) operands.push_back(valueOf(operand));
  const DType from = kernel_->terms[term.operands.back()].type;
  return term.op == ScalarOp::Cast ? convert(*ir_, operands[0], from, term.type)
                                   : operate(*ir_, term.op, from, operands);
}

llvm::Value* Scope::gather(const Term& term) {
  Ir& ir = *ir_;
  const int source = term.operands[0];
  const bool shared = !variation_[source][along_];
  llvm::Value* index = convert(ir, valueOf(source), kernel_->terms[source].type, DType::I64);
  if (shared) index = ir.CreateExtractElement(index, uint64_t{0});
  const auto number = [&](int64_t value) { return llvm::ConstantInt::get(index->getType(), value, true); };
  index = ir.CreateSelect(ir.CreateIsNeg(index), ir.CreateAdd(index, number(term.indexLimit)), index);
  index = ir.CreateBinaryIntrinsic(llvm::Intrinsic::smax, index, number(0));
  index = ir.CreateBinaryIntrinsic(llvm::Intrinsic::smin, index, number(term.indexLimit - 1));
  llvm::Value* moved = ir.CreateMul(index, number(term.indexStride));
  const int64_t stride = term.layout.strides[along_];
  if (shared) return ir.load(addressOf(term) + ir.index(moved), lanes_, stride);
  return ir.gather(addressOf(term), ir.CreateAdd(moved, ir.ramp(lanes_.width, stride)), lanes_);
}

}  // namespace temper::cpu
