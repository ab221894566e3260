#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

/// `batch` products of [rows, depth] by [depth, columns].
struct ProductShape {
  int64_t batch = 1;
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t depth = 1;
};

/// A Contraction's product as a library is best given it: batches that share their right operand count as rows.
ProductShape productShapeOf(const Kernel& kernel);

/// Such as "oneDNN 2.6.3".
std::string oneDnnName();

/// oneDNN's matmul for a Contraction's product, without its epilogue, on dense random operands of its own. Null for
/// another family, and where oneDNN has nothing but its unoptimised reference loops.
std::unique_ptr<KernelRunner> makeOneDnnRunner(const Kernel& kernel, const Device& device);

}  // namespace temper::cpu
