#pragma once

#include <map>

#include "backends/cpu/codegen/ir.h"
#include "core/graph/blocks.h"

/// Reads block-quantised weights, as core/graph/blocks.h lays them out.
namespace temper::cpu {

/// One group of one block, for as many neighbouring rows of a panel as a vector has lanes.
class CodeGroup {
public:
  /// `block` is the block's start in the panel, and `lane` the first of the rows.
  CodeGroup(Ir& ir, const BlockFormat& format, Pointer block, Index lane, Index group, int width);

  /// In each lane, the four codes of a step, one in each byte.
  llvm::Value* codes(int64_t step);
  /// The low or the high 4 bits of each of those.
  llvm::Value* nibbles(int64_t step, bool high);
  /// In float32.
  llvm::Value* scale();
  /// What a code of 0 stands for, beyond the format's fixed zero. Null if nothing.
  llvm::Value* offset();
  /// The weights at one place of the group, in float32.
  llvm::Value* valuesAt(int64_t place);
  /// What a code, in int32, stands for.
  llvm::Value* valuesOf(llvm::Value* code);

private:
  llvm::Value* plane(int64_t start, int64_t bits, int64_t number);
  llvm::Value* scaleAt(int64_t start) const;
  llvm::Value* groupBytesAt(int64_t start, DType type) const;
  llvm::Value* eachByte(int byte) const;

  Ir& ir_;
  const BlockFormat& format_;
  Pointer block_;
  Index lane_;
  Index group_;
  int width_;
  std::map<std::pair<int64_t, int64_t>, llvm::Value*> planes_;
  std::map<int64_t, llvm::Value*> codes_;
  llvm::Value* scale_ = nullptr;
  llvm::Value* offset_ = nullptr;
};

/// Any row-major elements of a matrix of blocks, in float32.
llvm::Value* gatherFromBlocks(Ir& ir, Pointer matrix, const TensorType& type, llvm::Value* elements, Lanes lanes);

}  // namespace temper::cpu
