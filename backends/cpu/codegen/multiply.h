#pragma once

#include "backends/cpu/arithmetic.h"
#include "backends/cpu/codegen/ir.h"

/// The three instructions of a register tile, in each Arithmetic.
namespace temper::cpu {

/// One group of the left operand, in every lane.
llvm::Value* loadLeft(Ir& ir, const Arithmetic& arithmetic, Pointer from, int width);
/// A group of the right operand for each lane.
llvm::Value* loadRight(Ir& ir, const Arithmetic& arithmetic, Pointer from, int width);
llvm::Value* accumulate(Ir& ir, const Arithmetic& arithmetic, llvm::Value* sum, llvm::Value* left, llvm::Value* right);

/// For block-quantised weights. `activations` are signed bytes, and `codes` unsigned on x86 and signed on AArch64. A
/// null sum is zero.
llvm::Value* addDotOfBytes(Ir& ir, llvm::Value* sum, llvm::Value* codes, llvm::Value* activations);
/// The sum has 16-bit lanes, which must not overflow.
llvm::Value* addPairsOfBytes(Ir& ir, llvm::Value* sum, llvm::Value* codes, llvm::Value* activations);
llvm::Value* addPairsOfShorts(Ir& ir, llvm::Value* sum, llvm::Value* shorts, int factor);
/// To the nearest int32, ties to even.
llvm::Value* roundedToIntegers(Ir& ir, llvm::Value* floats);

}  // namespace temper::cpu
