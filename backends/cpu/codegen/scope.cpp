#include "backends/cpu/codegen/scope.h"

#include "backends/cpu/codegen/block_codes.h"
#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/operands.h"
#include "core/kernel/limits.h"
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
      values_(kernel.terms.size()) {
  for (const Axis& axis : kernel.axes) extents_.push_back(ir.index(axis.extent));
}

Index Scope::sizeAt(int term, int64_t lowest, int64_t highest) const {
  const Index value = ir_->index(ir_->loadOne(addressOf(kernel_->terms[term])));
  return min(choose(isLess(value, lowest), ir_->index(lowest), value), highest);
}

Scope Scope::along(Role role, int width) const {
  Scope other(*ir_, *kernel_, arguments_, role, width);
  other.extents_ = extents_;
  return other;
}

Scope Scope::limited() const {
  Scope inner = *this;
  for (size_t axis = 0; axis < extents_.size(); ++axis) {
    const Axis& own = kernel_->axes[axis];
    if (own.limit >= 0 && !raggedAlong(*kernel_, axis))
      inner.extents_[axis] = sizeAt(own.limit, own.role == Role::Inner, own.extent);
  }
  return inner;
}

Index Scope::extentOf(Role role) const {
  Index product = ir_->index(1);
  for (size_t axis = 0; axis < extents_.size(); ++axis) {
    if (kernel_->axes[axis].role == role) product = product * extents_[axis];
  }
  return product;
}

void Scope::unlessPadding(llvm::function_ref<void()> body) const {
  llvm::Value* inside = ir_->getTrue();
  for (size_t axis = 0; axis < extents_.size(); ++axis) {
    const Axis& own = kernel_->axes[axis];
    if (raggedAlong(*kernel_, axis))
      inside = ir_->CreateAnd(isLess(coordinates_[axis], sizeAt(own.limit, 0, own.extent)), inside);
  }
  ir_->when(inside, body);
}

Scope Scope::atLanes(Index position, Lanes lanes) const {
  Scope inner = atAxis(along_, position);
  inner.lanes_ = lanes;
  return inner;
}

Scope Scope::at(Role role, Index position, int64_t active) const {
  Scope inner = *this;
  for (size_t axis = kernel_->axes.size(); axis-- > 0;) {
    if (kernel_->axes[axis].role != role) continue;
    if (axis == 0 || kernel_->axes[axis - 1].role != role) return inner.atAxis(axis, position, active);
    inner = inner.atAxis(axis, position % extents_[axis], active);
    position = position / extents_[axis];
  }
  return inner;
}

Scope Scope::atAxis(size_t axis, Index position, int64_t active) const {
  Scope inner = *this;
  inner.coordinates_[axis] = position;
  inner.fixed_[axis] = true;
  for (size_t ragged = axis + 1; kernel_->axes[axis].role == Role::Batch && ragged < extents_.size(); ++ragged) {
    if (raggedAlong(*kernel_, ragged) == axis)
      inner.extents_[ragged] = inner.sizeAt(kernel_->axes[ragged].limit, 0, kernel_->axes[ragged].extent);
  }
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
      if (!term.operands.empty()) return gather(term);
      if (isBlocks(arguments_[term.argument].type)) return dequantise(term, ir_->ramp(lanes_.width, 0));
      return ir_->load(addressOf(term), lanes_, term.layout.strides[along_]);
    case Term::Kind::Apply: break;
    default: bug("a generator did not supply a term");
  }
  Values operands;
  for (const int operand : term.operands) operands.push_back(valueOf(operand));
  const DType from = kernel_->terms[term.operands.back()].type;
  return term.op == ScalarOp::Cast ? convert(*ir_, operands[0], from, term.type)
                                   : operate(*ir_, term.op, from, operands);
}

llvm::Value* Scope::dequantise(const Term& term, llvm::Value* moved) {
  llvm::Value* start = ir_->CreateAdd(ir_->CreateVectorSplat(lanes_.width, offsetOf(term.layout).value), moved);
  return gatherFromBlocks(*ir_, arguments_[term.argument], kernel_->arguments[term.argument].type,
                          ir_->CreateAdd(start, ir_->ramp(lanes_.width, term.layout.strides[along_])), lanes_);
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
  if (isBlocks(arguments_[term.argument].type))
    return dequantise(term, shared ? ir.CreateVectorSplat(lanes_.width, moved) : moved);
  const int64_t stride = term.layout.strides[along_];
  if (shared) return ir.load(addressOf(term) + ir.index(moved), lanes_, stride);
  return ir.gather(addressOf(term), ir.CreateAdd(moved, ir.ramp(lanes_.width, stride)), lanes_);
}

}  // namespace temper::cpu
