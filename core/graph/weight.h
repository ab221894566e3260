#pragma once

#include <variant>

#include "core/graph/tensor.h"

namespace temper {

/// A tensor of uniform random values that takes no memory until it is needed, and is the same on every machine.
struct SeededTensor {
  TensorType type;
  uint64_t seed = 0;
  double low = -1;
  double high = 1;  ///< Exclusive.
};

using Weight = std::variant<Tensor, SeededTensor>;

Tensor materialise(const Weight& weight);

}  // namespace temper
