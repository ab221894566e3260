#pragma once

#include <functional>
#include <span>

#include "core/kernel/kernel.h"
#include "core/kernel/range.h"

namespace temper {

/// For each of a kernel's axes, some of its indexes in rising order, or none for all. Summed axes have all.
using Selection = std::vector<std::vector<int64_t>>;

/// Computes a kernel in float64, and calls `visit` with each element that it stores and the range of values that
/// would be right there. It works on a part of the kernel at a time, and so needs little memory. With a `selection`,
/// only those points are computed.
void forEachBound(const Kernel& kernel, std::span<const Tensor> arguments,
                  const std::function<void(int64_t element, Range range)>& visit, Selection selection = {});

/// Reads single elements of a tensor of any type. It copies none that is in float32.
class ElementReader {
public:
  explicit ElementReader(const Tensor& tensor);
  double operator[](int64_t element) const { return floats_ ? floats_[element] : doubles_[element]; }

private:
  Tensor held_;
  const float* floats_ = nullptr;
  const double* doubles_ = nullptr;
};

}  // namespace temper
