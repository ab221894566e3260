#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

/// `batch` matmuls of [rows, depth] by [depth, columns].
struct MatMulShape {
  int64_t batch = 1;
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t depth = 1;
};

/// A Contraction's matmul as a library is best given it: batches that share their right operand count as rows.
MatMulShape matMulShapeOf(const Kernel& kernel);

/// Such as "oneDNN 2.6.3".
std::string oneDnnName();

/// oneDNN's kernel for a Contraction's matmul, without its epilogue, on dense random operands of its own. Null for
/// another family, and where oneDNN has nothing but its unoptimised reference loops.
std::unique_ptr<KernelRunner> makeOneDnnRunner(const Kernel& kernel, const Device& device);

/// As [batch, rows, columns], densely.
struct MatMulOperands {
  Tensor left;
  Tensor right;
  Tensor result;
};

/// What one run of that runner reads and writes, by which to check that it does the whole matmul.
std::optional<MatMulOperands> oneDnnOperandsOf(const Kernel& kernel, const Device& device);

}  // namespace temper::cpu
