#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <vector>

#include "backends/cpu/isa.h"

namespace temper::cpu {

using temper::ceilDiv;

class Ir;
using Values = std::vector<llvm::Value*>;

/// An int64 in generated code. Arithmetic on known values is done at once.
struct Index {
  Ir* ir = nullptr;
  llvm::Value* value = nullptr;

  std::optional<int64_t> known() const;
};

Index operator+(Index a, Index b);
Index operator-(Index a, Index b);
Index operator*(Index a, Index b);
/// Division and remainder are for values that are not negative.
Index operator/(Index a, Index b);
Index operator%(Index a, Index b);
Index operator+(Index a, int64_t b);
Index operator-(Index a, int64_t b);
Index operator*(Index a, int64_t b);
Index operator/(Index a, int64_t b);
Index operator%(Index a, int64_t b);
Index ceilDiv(Index a, int64_t b);
Index min(Index a, Index b);
Index min(Index a, int64_t b);
Index choose(llvm::Value* condition, Index then, Index otherwise);
llvm::Value* isLess(Index a, Index b);
llvm::Value* isLess(Index a, int64_t b);
llvm::Value* isEqual(Index a, Index b);
llvm::Value* isEqual(Index a, int64_t b);

/// A pointer in generated code, which moves by elements of its type.
struct Pointer {
  Ir* ir = nullptr;
  llvm::Value* value = nullptr;
  DType type = DType::F32;

  Pointer as(DType other) const { return {ir, value, other}; }
};

Pointer operator+(Pointer pointer, Index elements);
Pointer operator+(Pointer pointer, int64_t elements);

/// A vector's width, and how many of its first lanes may touch memory.
struct Lanes {
  int width = 1;
  Index active;
};

enum class Cache : uint8_t { First, Second };

/// The few verbs in which generators write their loop nests. No optimiser runs afterwards, only LLVM's code generator.
class Ir : public llvm::IRBuilder<> {
public:
  Ir(llvm::Module& module, const Device& device) : IRBuilder(module.getContext()), module_(module), device_(device) {}

  const Device& device() const { return device_; }

  /// Writes a function that returns nothing, and then carries on where it was. It is private unless `exported`.
  llvm::Function* define(const std::string& name, llvm::ArrayRef<llvm::Type*> parameters, bool exported,
                         llvm::function_ref<void(const Values&)> body);

  Index index(int64_t value) { return {this, getInt64(value)}; }
  Index index(llvm::Value* value) { return {this, value}; }
  Index zero() { return {this, getInt64(0)}; }
  Pointer pointer(llvm::Value* value, DType type) { return {this, value, type}; }
  Lanes lanes(int width, int64_t active) { return {width, index(std::min<int64_t>(width, active))}; }
  Lanes lanes(int width) { return lanes(width, width); }
  /// Memory in the current function's frame.
  Pointer local(DType type, int64_t count);

  /// How a value is held in registers: bool as one bit, bfloat16 as its 16 bits.
  llvm::Type* typeOf(DType type);
  llvm::VectorType* vectorOf(DType type, int width) { return llvm::FixedVectorType::get(typeOf(type), width); }
  /// 0, step, 2 × step and so on, in int64.
  llvm::Value* ramp(int width, int64_t step);
  llvm::Value* maskOf(Lanes lanes);

  /// Runs `body` for begin, begin + step and so on below `end`, and hands its results to its next turn.
  Values fold(Index begin, Index end, int64_t step, Values carried, llvm::function_ref<Values(Index, Values)> body);
  void loop(Index begin, Index end, int64_t step, llvm::function_ref<void(Index)> body);
  /// Runs `body` on each index that `draw` gives, until one is not below `end`. Gives that one.
  Index repeatWhile(llvm::function_ref<Index()> draw, Index end, llvm::function_ref<void(Index)> body);
  /// Covers a stretch of an axis with pieces of `size`. Only the axis's last piece is shorter, and has its own code.
  void pieces(Index begin, Index end, int64_t extent, int64_t size, llvm::function_ref<void(Index, int64_t)> body);
  /// Likewise, as far as the piece that holds `limit` − 1.
  void piecesUpTo(Index begin, Index limit, int64_t extent, int64_t size,
                  llvm::function_ref<void(Index, int64_t)> body);
  Values branch(llvm::Value* condition, llvm::function_ref<Values()> then, llvm::function_ref<Values()> otherwise);
  void when(llvm::Value* condition, llvm::function_ref<void()> then, llvm::function_ref<void()> otherwise = {});

  llvm::Value* loadOne(Pointer from);
  void storeOne(llvm::Value* value, Pointer to);
  /// Elements that lie `stride` apart. Idle lanes are zero, unless the stride is 0.
  llvm::Value* load(Pointer from, Lanes lanes, int64_t stride = 1);
  llvm::Value* gather(Pointer from, llvm::Value* offsets, Lanes lanes);
  void store(llvm::Value* value, Pointer to, Lanes lanes, int64_t stride = 1);
  void prefetch(Pointer at, Cache cache);

private:
  llvm::BasicBlock* newBlock(const char* name);
  llvm::Type* storageOf(DType type) { return type == DType::Bool ? getInt8Ty() : typeOf(type); }
  llvm::Value* fromStorage(llvm::Value* value, DType type) {
    return type == DType::Bool ? CreateIsNotNull(value) : value;
  }

  llvm::Module& module_;
  const Device& device_;
};

int widthOf(const llvm::Value* vector);

}  // namespace temper::cpu
