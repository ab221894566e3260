#pragma once

#include <optional>
#include <span>

#include "core/graph/tensor.h"

namespace temper {

/// How far one output lies from another. All figures are missing if only one of two elements is finite.
struct Deviation {
  std::optional<double> largestError;   ///< Absolute.
  std::optional<double> cosine;         ///< 1 if both are all zeros, and 0 if only one is.
  std::optional<double> relativeError;  ///< The norm of the difference over that of the expected, unless that is 0.
};

/// Takes the elements a part at a time. Those that hold the same infinity, or NaN in both, are left out.
class DeviationSum {
public:
  void add(std::span<const double> actual, std::span<const double> expected);
  Deviation result() const;

private:
  bool finite_ = true;
  double largestError_ = 0;
  double dot_ = 0;
  double actualSquares_ = 0;
  double expectedSquares_ = 0;
  double errorSquares_ = 0;
};

Deviation deviationOf(const Tensor& actual, const Tensor& expected);

}  // namespace temper
