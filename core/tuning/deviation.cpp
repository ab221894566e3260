#include "core/tuning/deviation.h"

#include <algorithm>
#include <cmath>

#include "core/support/error.h"

namespace temper {

void DeviationSum::add(std::span<const double> actual, std::span<const double> expected) {
  for (size_t i = 0; i < actual.size(); ++i) {
    if (!std::isfinite(actual[i]) || !std::isfinite(expected[i])) {
      finite_ = finite_ && (actual[i] == expected[i] || (std::isnan(actual[i]) && std::isnan(expected[i])));
      continue;
    }
    const double error = actual[i] - expected[i];
    largestError_ = std::max(largestError_, std::abs(error));
    errorSquares_ += error * error;
    dot_ += actual[i] * expected[i];
    actualSquares_ += actual[i] * actual[i];
    expectedSquares_ += expected[i] * expected[i];
  }
}

Deviation DeviationSum::result() const {
  if (!finite_) return {};
  if (largestError_ == 0) return {.largestError = 0.0, .cosine = 1.0, .relativeError = 0.0};
  const double norms = std::sqrt(actualSquares_) * std::sqrt(expectedSquares_);
  if (!std::isfinite(norms)) return {};
  return {.largestError = largestError_,
          .cosine = norms > 0 ? std::clamp(dot_ / norms, -1.0, 1.0) : 0.0,
          .relativeError =
              expectedSquares_ > 0 ? std::optional(std::sqrt(errorSquares_ / expectedSquares_)) : std::nullopt};
}

Deviation deviationOf(const Tensor& actual, const Tensor& expected) {
  ensure(actual.shape() == expected.shape(), "only tensors of one shape can be compared");
  DeviationSum sum;
  sum.add(actual.doubles(), expected.doubles());
  return sum.result();
}

}  // namespace temper
