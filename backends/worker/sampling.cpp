#include "backends/worker/sampling.h"

#include <algorithm>

#include "core/support/stopwatch.h"
#include "core/tuning/statistics.h"

namespace temper::worker {
namespace {

/// Sampling goes on until it has both this many samples and this much time, so short kernels get more.
struct Effort {
  size_t samples = 1;
  double seconds = 0;
};

constexpr double kClearlySlow = 1.25;
constexpr double kOutOfContention = 1.06;
constexpr Effort kQuick{2, 0.002};
constexpr Effort kContender{4, 0.008};
/// Every later candidate is judged against a new best, so a lucky one would mislead the rest of the search.
constexpr Effort kNewBest{10, 0.008};
constexpr Effort kAlone{9, 0.02};
constexpr Effort kFinalist{15, 0.05};
constexpr size_t kMaxSamples = 101;
/// A long kernel averages its own noise, so it needs no more than two samples.
constexpr double kEnoughSeconds = 1;

Effort effortFor(const Candidate& candidate, double ms) {
  if (candidate.finalist) return kFinalist;
  if (!candidate.bestMs) return kAlone;
  if (ms < *candidate.bestMs) return kNewBest;
  return ms > *candidate.bestMs * kOutOfContention ? kQuick : kContender;
}

}  // namespace

double finalistSeconds(double ms) {
  const double pairSeconds = 2e-3 * ms;
  const double wanted = std::max(kFinalist.seconds, kFinalist.samples * pairSeconds);
  return std::max(2 * pairSeconds, std::min({wanted, kMaxSamples * pairSeconds, kEnoughSeconds}));
}

double defaultTrialSeconds(double ms) {
  const double seconds = ms * 1e-3;
  return seconds + std::max({seconds, kAlone.seconds, std::min(kAlone.samples * seconds, kEnoughSeconds)});
}

Timed sample(KernelRunner& runner, KernelRunner* anchor, const Candidate& candidate, double firstMs) {
  const Stopwatch clock;
  Timed timed;
  for (size_t count = 1;; ++count) {
    // Going second may be an advantage, so the order alternates.
    const bool anchorFirst = count % 2 == 1;
    if (anchor && anchorFirst) timed.anchorMs.push_back(anchor->time());
    timed.samplesMs.push_back(runner.time());
    if (anchor && !anchorFirst) timed.anchorMs.push_back(anchor->time());
    timed.ms =
        anchor ? medianRatio(timed.samplesMs, timed.anchorMs) * candidate.anchorMs.value() : median(timed.samplesMs);

    // One interruption must not condemn a good candidate, so its first run has to agree.
    const double lowerBoundMs = timed.ms * std::min(1.0, firstMs / timed.samplesMs.front());
    if (count == 1 && candidate.bestMs && lowerBoundMs > *candidate.bestMs * kClearlySlow) return timed;

    // The checked run has been the second sample of a kernel that is this long.
    if (!anchor && firstMs > 500 * kEnoughSeconds) {
      timed.samplesMs.push_back(firstMs);
      timed.ms = median(timed.samplesMs);
      return timed;
    }
    const Effort effort = effortFor(candidate, timed.ms);
    const double seconds = clock.seconds();
    const bool satisfied = count >= effort.samples && seconds >= effort.seconds;
    if (satisfied || count == kMaxSamples || (count >= 2 && seconds > kEnoughSeconds)) return timed;
  }
}

}  // namespace temper::worker
