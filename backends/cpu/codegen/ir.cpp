#include "backends/cpu/codegen/ir.h"

namespace temper::cpu {
namespace {

/// A weight may lie anywhere in a file.
const llvm::Align kUnaligned{1};

}  // namespace

int widthOf(const llvm::Value* vector) {
  return static_cast<int>(llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements());
}

llvm::Function* Ir::define(const std::string& name, llvm::ArrayRef<llvm::Type*> parameters, bool exported,
                           llvm::function_ref<void(const Values&)> body) {
  const InsertPointGuard guard(*this);
  const auto linkage = exported ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage;
  auto* function =
      llvm::Function::Create(llvm::FunctionType::get(getVoidTy(), parameters, false), linkage, name, module_);
  function->addFnAttr(llvm::Attribute::NoUnwind);
  const std::string bits = std::to_string(instructionSetNamed(device_.isa).lanes * 32);
  function->addFnAttr("min-legal-vector-width", bits);
  function->addFnAttr("prefer-vector-width", bits);
  SetInsertPoint(llvm::BasicBlock::Create(getContext(), "entry", function));
  Values arguments;
  for (llvm::Argument& argument : function->args()) arguments.push_back(&argument);
  body(arguments);
  CreateRetVoid();
  return function;
}

Pointer Ir::local(DType type, int64_t count) {
  const InsertPointGuard guard(*this);
  llvm::BasicBlock& entry = GetInsertBlock()->getParent()->getEntryBlock();
  SetInsertPoint(&entry, entry.begin());
  return pointer(CreateAlloca(storageOf(type), getInt64(count)), type);
}

llvm::Type* Ir::typeOf(DType type) {
  switch (type) {
    case DType::F32: return getFloatTy();
    case DType::F64: return getDoubleTy();
    case DType::F16: return getHalfTy();
    case DType::Bool: return getInt1Ty();
    default: return getIntNTy(8 * byteSize(type));
  }
}

llvm::Value* Ir::ramp(int width, int64_t step) {
  std::vector<uint64_t> steps(width);
  for (int lane = 0; lane < width; ++lane) steps[lane] = lane * step;
  return llvm::ConstantDataVector::get(getContext(), steps);
}

llvm::Value* Ir::maskOf(Lanes lanes) {
  llvm::Value* active = CreateVectorSplat(lanes.width, CreateTrunc(lanes.active.value, getInt32Ty()));
  return CreateICmpSLT(CreateTrunc(ramp(lanes.width, 1), active->getType()), active);
}

llvm::BasicBlock* Ir::newBlock(const char* name) {
  return llvm::BasicBlock::Create(getContext(), name, GetInsertBlock()->getParent());
}

Values Ir::fold(Index begin, Index end, int64_t step, Values carried, llvm::function_ref<Values(Index, Values)> body) {
  const std::optional<int64_t> length = (end - begin).known();
  if (length && *length <= step) return *length > 0 ? body(begin, carried) : carried;
  const auto repeat = [&] {
    llvm::BasicBlock* before = GetInsertBlock();
    llvm::BasicBlock* head = newBlock("loop");
    CreateBr(head);
    SetInsertPoint(head);
    Values phis;
    const auto enter = [&](llvm::Value* first) {
      llvm::PHINode* phi = CreatePHI(first->getType(), 2);
      phi->addIncoming(first, before);
      return phi;
    };
    std::ranges::transform(carried, std::back_inserter(phis), enter);
    llvm::PHINode* counter = enter(begin.value);
    Values results = body(index(counter), phis);
    const Index next = index(counter) + step;
    counter->addIncoming(next.value, GetInsertBlock());
    for (size_t i = 0; i < phis.size(); ++i)
      llvm::cast<llvm::PHINode>(phis[i])->addIncoming(results[i], GetInsertBlock());
    llvm::BasicBlock* after = newBlock("done");
    CreateCondBr(isLess(next, end), head, after);
    SetInsertPoint(after);
    return results;
  };
  return branch(isLess(begin, end), repeat, [&] { return carried; });
}

void Ir::loop(Index begin, Index end, int64_t step, llvm::function_ref<void(Index)> body) {
  fold(begin, end, step, {}, [&](Index at, const Values&) {
    body(at);
    return Values{};
  });
}

Index Ir::repeatWhile(llvm::function_ref<Index()> draw, Index end, llvm::function_ref<void(Index)> body) {
  llvm::BasicBlock* head = newBlock("draw");
  llvm::BasicBlock* work = newBlock("work");
  llvm::BasicBlock* after = newBlock("done");
  CreateBr(head);
  SetInsertPoint(head);
  const Index drawn = draw();
  CreateCondBr(isLess(drawn, end), work, after);
  SetInsertPoint(work);
  body(drawn);
  CreateBr(head);
  SetInsertPoint(after);
  return drawn;
}

void Ir::pieces(Index begin, Index end, int64_t extent, int64_t size, llvm::function_ref<void(Index, int64_t)> body) {
  const int64_t whole = extent / size * size;
  if (whole > 0) loop(begin, whole == extent ? end : min(end, whole), size, [&](Index at) { body(at, size); });
  if (whole < extent) when(isEqual(end, extent), [&] { body(index(whole), extent - whole); });
}

void Ir::piecesUpTo(Index begin, Index limit, int64_t extent, int64_t size,
                    llvm::function_ref<void(Index, int64_t)> body) {
  pieces(begin, min(ceilDiv(limit, size) * size, extent), extent, size, body);
}

Values Ir::branch(llvm::Value* condition, llvm::function_ref<Values()> then, llvm::function_ref<Values()> otherwise) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition)) return known->isOne() ? then() : otherwise();
  llvm::BasicBlock* yes = newBlock("then");
  llvm::BasicBlock* no = newBlock("else");
  llvm::BasicBlock* joined = newBlock("join");
  CreateCondBr(condition, yes, no);
  const auto arm = [&](llvm::BasicBlock*& block, llvm::function_ref<Values()> body) {
    SetInsertPoint(block);
    Values results = body();
    block = GetInsertBlock();
    CreateBr(joined);
    return results;
  };
  Values results = arm(yes, then);
  const Values others = arm(no, otherwise);
  SetInsertPoint(joined);
  for (size_t i = 0; i < results.size(); ++i) {
    llvm::PHINode* phi = CreatePHI(results[i]->getType(), 2);
    phi->addIncoming(results[i], yes);
    phi->addIncoming(others[i], no);
    results[i] = phi;
  }
  return results;
}

void Ir::when(llvm::Value* condition, llvm::function_ref<void()> then, llvm::function_ref<void()> otherwise) {
  const auto arm = [](llvm::function_ref<void()> body) {
    if (body) body();
    return Values{};
  };
  branch(condition, [&] { return arm(then); }, [&] { return arm(otherwise); });
}

llvm::Value* Ir::loadOne(Pointer from) {
  return fromStorage(CreateAlignedLoad(storageOf(from.type), from.value, kUnaligned), from.type);
}

void Ir::storeOne(llvm::Value* value, Pointer to) {
  CreateAlignedStore(to.type == DType::Bool ? CreateZExt(value, getInt8Ty()) : value, to.value, kUnaligned);
}

llvm::Value* Ir::load(Pointer from, Lanes lanes, int64_t stride) {
  if (stride == 0) return CreateVectorSplat(lanes.width, loadOne(from));
  if (stride != 1) return gather(from, ramp(lanes.width, stride), lanes);
  auto* type = llvm::FixedVectorType::get(storageOf(from.type), lanes.width);
  if (lanes.active.known() == lanes.width)
    return fromStorage(CreateAlignedLoad(type, from.value, kUnaligned), from.type);
  return fromStorage(CreateMaskedLoad(type, from.value, kUnaligned, maskOf(lanes), llvm::Constant::getNullValue(type)),
                     from.type);
}

llvm::Value* Ir::gather(Pointer from, llvm::Value* offsets, Lanes lanes) {
  auto* type = llvm::FixedVectorType::get(storageOf(from.type), lanes.width);
  llvm::Value* places = CreateGEP(storageOf(from.type), from.value, offsets);
  return fromStorage(CreateMaskedGather(type, places, kUnaligned, maskOf(lanes), llvm::Constant::getNullValue(type)),
                     from.type);
}

void Ir::store(llvm::Value* value, Pointer to, Lanes lanes, int64_t stride) {
  if (stride == 0) return storeOne(CreateExtractElement(value, uint64_t{0}), to);
  if (to.type == DType::Bool) value = CreateZExt(value, vectorOf(DType::U8, lanes.width));
  if (stride != 1) {
    CreateMaskedScatter(value, CreateGEP(storageOf(to.type), to.value, ramp(lanes.width, stride)), kUnaligned,
                        maskOf(lanes));
  } else if (lanes.active.known() == lanes.width) {
    CreateAlignedStore(value, to.value, kUnaligned);
  } else {
    CreateMaskedStore(value, to.value, kUnaligned, maskOf(lanes));
  }
}

void Ir::prefetch(Pointer at, Cache cache) {
  const int locality = cache == Cache::First ? 3 : 2;
  CreateIntrinsic(llvm::Intrinsic::prefetch, {getPtrTy()}, {at.value, getInt32(0), getInt32(locality), getInt32(1)});
}

}  // namespace temper::cpu
