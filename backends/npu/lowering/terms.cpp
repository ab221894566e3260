#include "backends/npu/lowering/terms.h"

namespace temper::npu {

Terms::Terms(const Kernel& kernel) : terms_(kernel.terms), inner_(axesWith(kernel, Role::Inner).to_ullong()) {
  for (const AxisSet axes : variationOf(kernel)) axes_.push_back(axes.to_ullong());
  result_ = cast(size() - 1, kernel.arguments.back().type.dtype);
  for (int term = 0; term < std::ssize(kernel.terms); ++term) {
    const Term& load = kernel.terms[term];
    if (load.kind != Term::Kind::Load || load.operands.empty()) continue;
    const int index = withinTable(load.operands[0], load.indexLimit);
    terms_[term].operands = {index};
  }
}

int Terms::withinTable(int index, int64_t limit) {
  const auto integer = [this](int64_t value) {
    return add({.kind = Term::Kind::Integer, .type = DType::I64, .integer = value}, 0);
  };
  const int wide = cast(index, DType::I64);
  const int zero = integer(0);
  const int negative = apply(ScalarOp::Less, {wide, zero});
  const int wrapped = apply(ScalarOp::Select, {negative, apply(ScalarOp::Add, {wide, integer(limit)}), wide});
  return apply(ScalarOp::Min, {apply(ScalarOp::Max, {wrapped, zero}), integer(limit - 1)});
}

int Terms::add(Term term, sim::Axes axes) {
  terms_.push_back(std::move(term));
  axes_.push_back(axes);
  return size() - 1;
}

int Terms::floating(double value) { return add({.kind = Term::Kind::Float, .floating = value}, 0); }

int Terms::apply(ScalarOp op, std::vector<int> operands) {
  sim::Axes axes = 0;
  for (const int operand : operands) axes |= axes_[operand];
  const DType type = isComparison(op) ? DType::Bool : terms_[operands.back()].type;
  return add({.kind = Term::Kind::Apply, .type = type, .operands = std::move(operands), .op = op}, axes);
}

int Terms::cast(int term, DType type) {
  if (terms_[term].type == type) return term;
  return add({.kind = Term::Kind::Apply, .type = type, .operands = {term}, .op = ScalarOp::Cast}, axes_[term]);
}

int Terms::reduce(ScalarOp op, int operand) {
  return add({.kind = Term::Kind::Reduce, .type = terms_[operand].type, .operands = {operand}, .op = op},
             axes_[operand] & ~inner_);
}

int Terms::placeholder(DType type, sim::Axes axes) { return add({.kind = Term::Kind::MatMul, .type = type}, axes); }

}  // namespace temper::npu
