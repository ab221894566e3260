#pragma once

#include "backends/cpu/codegen/ir.h"

/// ScalarOps on vectors.
namespace temper::cpu {

llvm::Value* splat(Ir& ir, DType type, int width, double value);
llvm::Value* convert(Ir& ir, llvm::Value* x, DType from, DType to);
/// Any operation but Cast, on operands of `type`.
llvm::Value* operate(Ir& ir, ScalarOp op, DType type, const Values& operands);

/// What a reduction by `op` starts from.
llvm::Value* identityVector(Ir& ir, ScalarOp op, DType type, int width);
/// Combines the lanes, and gives the result in all of them.
llvm::Value* acrossLanes(Ir& ir, llvm::Value* x, llvm::function_ref<llvm::Value*(llvm::Value*, llvm::Value*)> combine);

/// Of as many float vectors as each has lanes. Lane i holds the sum of vector i.
llvm::Value* sumsOfLanes(Ir& ir, Values vectors);

}  // namespace temper::cpu
