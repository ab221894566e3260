#include "app/jobs/evaluation/latency_samples.h"

#include <algorithm>
#include <cmath>

#include "core/tuning/statistics.h"

namespace temper::jobs {

void LatencySamples::add(Trace trace) {
  constexpr size_t kKeptTraces = 1000;
  samplesMs_.push_back(msOf(trace));
  waitedMs_.push_back(trace.waitedMs);
  const std::vector<double> timesMs = kernelTimesMs(*plan_, trace);
  for (size_t kernel = 0; kernel < timesMs.size(); ++kernel) kernelsMs_[kernel].push_back(timesMs[kernel]);
  if (traces_.size() < kKeptTraces) traces_.push_back(std::move(trace));
}

bool LatencySamples::waitedForCores(const Device& device) const {
  // Waking a thread takes a moment on an idle machine too.
  constexpr double kLeastMs = 0.5;
  constexpr double kLeastShare = 0.1;
  if (device.threads == 0) return false;
  return median(waitedMs_) > std::max(kLeastMs, kLeastShare * device.threads * median(samplesMs_));
}

ProfileRecord LatencySamples::summary(int64_t peakBytes) const {
  ProfileRecord record{.latencyMs = median(samplesMs_), .samplesMs = samplesMs_, .peakBytes = peakBytes};
  for (const std::vector<double>& samples : kernelsMs_) record.kernelsMs.push_back(median(samples));
  record.trace = *std::ranges::min_element(
      traces_, {}, [&](const Trace& trace) { return std::abs(msOf(trace) - record.latencyMs); });
  return record;
}

}  // namespace temper::jobs
