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

}  // namespace temper::cpu
