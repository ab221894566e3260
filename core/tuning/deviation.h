#pragma once

#include <optional>
#include <string>

#include "core/graph/tensor.h"

namespace temper {

/// How far one output lies from another. Both figures are missing if only one of two elements is finite.
struct Deviation {
  std::optional<double> largestError;  ///< Absolute.
  std::optional<double> cosine;        ///< 1 if both are all zeros, and 0 if only one is.
};

/// Elements that hold the same infinity, or NaN in both, are left out.
Deviation deviationOf(const Tensor& actual, const Tensor& expected);

struct OutputDeviation {
  std::string name;
  Deviation deviation;
};

/// What converting a model to another precision did to its outputs, against FP32.
struct PrecisionCost {
  std::vector<OutputDeviation> outputs;
  std::string failure;  ///< Why the model did not run in FP32. Then there are no outputs.

  /// The largest error and the least cosine of any output.
  Deviation overall() const;
};

}  // namespace temper
