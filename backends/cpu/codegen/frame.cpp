#include "backends/cpu/codegen/frame.h"

namespace temper::cpu {

namespace {

/// The result's is already moved by the kernel's shift.
std::vector<Pointer> argumentsOf(Ir& ir, const Kernel& kernel, llvm::Value* list) {
  std::vector<Pointer> arguments;
  for (size_t index = 0; index < kernel.arguments.size(); ++index) {
    llvm::Value* address = ir.CreateLoad(ir.getPtrTy(), ir.CreateConstGEP1_64(ir.getPtrTy(), list, index));
    arguments.push_back(ir.pointer(address, kernel.arguments[index].type.dtype));
  }
  if (const std::optional<Shift>& shift = kernel.shift)
    arguments.back() =
        arguments.back() +
        Scope(ir, kernel, arguments, Role::Row, 1).sizeAt(shift->term, 0, shift->highest) * shift->stride;
  return arguments;
}

}  // namespace

Frame::Frame(Ir& ir, const Kernel& kernel, const Values& parameters, Footprint& footprint)
    : ir_(ir),
      footprint_(footprint),
      arguments_(argumentsOf(ir, kernel, parameters[0])),
      whole_(Scope(ir, kernel, arguments_, Role::Row, 1).limited()),
      workspace_(ir.pointer(parameters[1], DType::U8)),
      thread_(ir.index(parameters[2])),
      threads_(ir.index(parameters[3])),
      scratchOffset_(ir.Insert(llvm::BinaryOperator::CreateMul(thread_.value, ir.getInt64(0)))) {}

Pointer Frame::scratch(DType type, int64_t count) {
  const int64_t start = footprint_.scratchBytes;
  footprint_.scratchBytes += roundUp(count * byteSize(type), Footprint::kCounterBytes);
  scratchOffset_->setOperand(1, ir_.getInt64(footprint_.scratchBytes));
  return (workspace_ + (threads_ * Footprint::kCounterBytes + ir_.index(scratchOffset_) + start)).as(type);
}

Pointer Frame::sharedScratch(DType type, int64_t count) {
  return (scratch(type, count).as(DType::U8) + (ir_.zero() - ir_.index(scratchOffset_))).as(type);
}

void Frame::afterAllThreads(llvm::function_ref<void()> body) {
  const Pointer counter = workspace_.as(DType::I64) + 1;
  const Index earlier = ir_.index(ir_.CreateAtomicRMW(llvm::AtomicRMWInst::Add, counter.value, ir_.getInt64(1),
                                                      llvm::Align(8), llvm::AtomicOrdering::AcquireRelease));
  ir_.when(isEqual(earlier + 1, threads_), [&] {
    ir_.storeOne(ir_.getInt64(0), counter);
    body();
  });
}

void Frame::forEachTask(Index count, bool steal, llvm::function_ref<void(Index)> body) {
  const auto firstOf = [&](Index thread) { return (thread * count + threads_ - 1) / threads_; };
  if (!steal) return ir_.loop(firstOf(thread_), firstOf(thread_ + 1), 1, body);
  ir_.loop(thread_, thread_ + threads_, 1, [&](Index turn) {
    const Index owner = turn % threads_;
    const Index first = firstOf(owner);
    const Index end = firstOf(owner + 1);
    const Pointer counter = (workspace_ + owner * Footprint::kCounterBytes).as(DType::I64);
    const Index task = ir_.repeatWhile(
        [&] {
          return first + ir_.index(ir_.CreateAtomicRMW(llvm::AtomicRMWInst::Add, counter.value, ir_.getInt64(1),
                                                       llvm::Align(8), llvm::AtomicOrdering::Monotonic));
        },
        end, body);
    // Each thread draws exactly once past the end, so the last to do that can reset the counter for the next kernel.
    ir_.when(isEqual(task - end - threads_, -1), [&] { ir_.storeOne(ir_.getInt64(0), counter); });
  });
}

PackedPart::PackedPart(Ir& ir) : ir_(ir), part_(ir.local(DType::I64, 1)) { ir.storeOne(ir.getInt64(-1), part_); }

void PackedPart::hold(Index part, llvm::function_ref<void()> pack) const {
  ir_.when(ir_.CreateICmpNE(ir_.loadOne(part_), part.value), [&] {
    ir_.storeOne(part.value, part_);
    pack();
  });
}

}  // namespace temper::cpu
