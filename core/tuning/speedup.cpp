#include "core/tuning/speedup.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/tuning/significance.h"
#include "core/tuning/statistics.h"

namespace temper {
namespace {

/// How many values at each end lie outside the interval: the most for which the sign test stays within 2.5% a side.
size_t valuesBeyondInterval(size_t count) {
  const auto n = static_cast<double>(count);
  double logChance = -n * std::log(2);
  double tail = std::exp(logChance);
  for (size_t beyond = 0;; ++beyond) {
    const auto k = static_cast<double>(beyond);
    logChance += std::log((n - k) / (k + 1));
    tail += std::exp(logChance);
    if (tail > 0.025) return beyond;
  }
}

/// Student's interval for the logarithms, of two to five values.
Interval intervalOfFew(std::span<const double> values) {
  std::vector<double> logarithms;
  for (const double value : values) logarithms.push_back(std::log(value));
  const double margin = marginOf(sampleOf(logarithms));
  return {std::exp(-margin), std::exp(margin)};
}

}  // namespace

std::optional<Interval> intervalOfMedian(std::vector<double> values) {
  constexpr size_t kFewestForRanks = 6;
  std::ranges::sort(values);
  if (values.size() < 2 || values.front() <= 0) return std::nullopt;
  if (values.size() < kFewestForRanks) return intervalOfFew(values);
  const size_t beyond = valuesBeyondInterval(values.size());
  const double middle = median(values);
  return Interval{values[beyond] / middle, values[values.size() - 1 - beyond] / middle};
}

std::optional<Interval> intervalOfRatio(std::span<const double> values, std::span<const double> baseline) {
  return intervalOfMedian(ratiosOf(values, baseline));
}

std::optional<Interval> intervalOf(const Timed& timed) {
  return timed.anchorMs.size() == timed.samplesMs.size() ? intervalOfRatio(timed.samplesMs, timed.anchorMs)
                                                         : intervalOfMedian(timed.samplesMs);
}

std::optional<Interval> combined(std::optional<Interval> first, std::optional<Interval> second) {
  if (!first || !second) return std::nullopt;
  return Interval{std::exp(-std::hypot(std::log(first->low), std::log(second->low))),
                  std::exp(std::hypot(std::log(first->high), std::log(second->high)))};
}

std::string textOf(const Speedup& speedup) {
  if (!speedup.interval) return fmt::format("{:.2f}×", speedup.ratio);
  if (speedup.isWithinNoise())
    return fmt::format("no measurable gain ({:.2f} to {:.2f}×)", speedup.low(), speedup.high());
  return fmt::format("{:.2f}× ({:.2f} to {:.2f})", speedup.ratio, speedup.low(), speedup.high());
}

std::optional<Speedup> speedupOf(const Estimate& before, const Estimate& after) {
  if (!before.ms || !(after.ms > 0)) return std::nullopt;
  std::optional<Interval> inverse;
  if (after.interval) inverse = {1 / after.interval->high, 1 / after.interval->low};
  return Speedup{*before.ms / *after.ms, combined(before.interval, inverse)};
}

}  // namespace temper
