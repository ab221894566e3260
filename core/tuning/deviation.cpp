#include "core/tuning/deviation.h"

#include <algorithm>
#include <cmath>

#include "core/support/error.h"

namespace temper {

Deviation deviationOf(const Tensor& actual, const Tensor& expected) {
  ensure(actual.shape() == expected.shape(), "only tensors of one shape can be compared");
  const std::vector<double> got = actual.reals();
  const std::vector<double> wanted = expected.reals();
  double largestError = 0;
  double dot = 0;
  double gotSquares = 0;
  double wantedSquares = 0;
  for (size_t i = 0; i < got.size(); ++i) {
    if (!std::isfinite(got[i]) || !std::isfinite(wanted[i])) {
      if (got[i] == wanted[i] || (std::isnan(got[i]) && std::isnan(wanted[i]))) continue;
      return {};
    }
    largestError = std::max(largestError, std::abs(got[i] - wanted[i]));
    dot += got[i] * wanted[i];
    gotSquares += got[i] * got[i];
    wantedSquares += wanted[i] * wanted[i];
  }
  if (largestError == 0) return {.largestError = 0.0, .cosine = 1.0};
  const double norms = std::sqrt(gotSquares) * std::sqrt(wantedSquares);
  if (!std::isfinite(norms)) return {};
  return {.largestError = largestError, .cosine = norms > 0 ? std::clamp(dot / norms, -1.0, 1.0) : 0.0};
}

Deviation PrecisionCost::overall() const {
  if (!failure.empty()) return {};
  double largestError = 0;
  double cosine = 1;
  for (const auto& [name, deviation] : outputs) {
    if (!deviation.largestError || !deviation.cosine) return {};
    largestError = std::max(largestError, *deviation.largestError);
    cosine = std::min(cosine, *deviation.cosine);
  }
  return {.largestError = largestError, .cosine = cosine};
}

}  // namespace temper
