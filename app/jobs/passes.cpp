#include "app/jobs/passes.h"

#include <algorithm>
#include <cmath>

#include "core/tuning/statistics.h"

namespace temper::jobs {

void Passes::add(Trace trace) {
  constexpr size_t kKeptTraces = 1000;
  samplesMs_.push_back(msOf(trace));
  const std::vector<double> timesMs = kernelTimesMs(*plan_, trace);
  for (size_t kernel = 0; kernel < timesMs.size(); ++kernel) kernelsMs_[kernel].push_back(timesMs[kernel]);
  if (traces_.size() < kKeptTraces) traces_.push_back(std::move(trace));
}

ProfileRecord Passes::summary(int64_t peakBytes) const {
  ProfileRecord record{.latencyMs = median(samplesMs_), .samplesMs = samplesMs_, .peakBytes = peakBytes};
  for (const std::vector<double>& samples : kernelsMs_) record.kernelsMs.push_back(median(samples));
  record.trace = *std::ranges::min_element(
      traces_, {}, [&](const Trace& trace) { return std::abs(msOf(trace) - record.latencyMs); });
  return record;
}

}  // namespace temper::jobs
