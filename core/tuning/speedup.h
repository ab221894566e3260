#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tuning/trial.h"

/// How sure a measured time, or a ratio of two, is.
namespace temper {

/// A 95% confidence interval, as factors of the figure that it belongs to.
struct Interval {
  double low = 1;
  double high = 1;
};

/// Of the median of these. From six on it assumes no distribution. Nothing for fewer than two.
std::optional<Interval> intervalOfMedian(std::vector<double> values);
/// Of medianRatio.
std::optional<Interval> intervalOfRatio(std::span<const double> values, std::span<const double> baseline);
/// Of its cost: against the anchor's time if it took turns with one.
std::optional<Interval> intervalOf(const Timed& timed);
/// Of the product of two independent figures.
std::optional<Interval> combined(std::optional<Interval> first, std::optional<Interval> second);

/// A time, if there is one. It has no interval if it is simulated, replayed or of one sample.
struct Estimate {
  std::optional<double> ms;
  std::optional<Interval> interval;
};

struct Speedup {
  double ratio = 1;
  std::optional<Interval> interval;

  double low() const { return ratio * interval.value().low; }
  double high() const { return ratio * interval.value().high; }
  /// Whether its interval includes 1, so that noise alone could explain it.
  bool isWithinNoise() const { return interval && low() <= 1 && high() >= 1; }
};

/// "1.25× (1.21 to 1.30)", or "no measurable gain (0.98 to 1.04×)".
std::string textOf(const Speedup& speedup);

/// Nothing unless both have a time.
std::optional<Speedup> speedupOf(const Estimate& before, const Estimate& after);

}  // namespace temper
