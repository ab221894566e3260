#include "app/jobs/evaluation/size_timings.h"

#include "app/jobs/evaluation/policy.h"

namespace temper::jobs {
namespace {

std::vector<SizeTiming> pointsOfGenerator(const Plan& plan) {
  constexpr int64_t kParts = 4;
  std::vector<SizeTiming> points;
  for (const Entry& entry : plan.entries) {
    const int64_t most = entry.ranges[1].highest;
    for (int64_t part = 0; part <= std::min(kParts, most); ++part) {
      const int64_t past = part == 0 ? 0 : ceilDiv(part * most, std::min(kParts, most));
      const int64_t step = entry.ranges[0].highest;
      points.push_back({entry.name, past, generatorSizes(plan, step, past, past + step), step});
    }
  }
  return points;
}

std::vector<SizeTiming> pointsOfRanges(const Plan& plan) {
  std::vector<int64_t> lowest;
  for (const SizeRange& range : plan.entries.back().ranges) lowest.push_back(range.lowest);
  std::vector<SizeTiming> points;
  for (size_t index = 0; const SizeRange& range : plan.entries.front().ranges) {
    std::vector<int64_t> sizes = lowest;
    for (int64_t size = lowest[index]; size < 2 * range.highest; size *= 2) {
      sizes[index] = std::min(size, range.highest);
      points.push_back({range.name, sizes[index], sizes});
    }
    ++index;
  }
  return points;
}

}  // namespace

std::vector<SizeTiming> timeAcrossSizes(worker::RemotePlan& plan, const Model& model, const EvaluationPolicy& policy) {
  if (model.plan.entries.empty()) return {};
  const std::vector<Tensor> inputs = inputsOf(model);
  std::vector<SizeTiming> timings;
  try {
    for (SizeTiming point : model.generates() ? pointsOfGenerator(model.plan) : pointsOfRanges(model.plan)) {
      const size_t entry = entryHolding(model.plan, point.sizes);
      const std::span<const Tensor> own = model.plan.entries[entry].inputs.of(inputs).subspan(point.sizes.size());
      point.ms = policy.msOfEntry(plan, model, entry, entryInputs(model.plan, entry, point.sizes, own));
      if (model.generates()) point.sizes.resize(2);  // LongRoPE's length follows from the step and the past.
      timings.push_back(std::move(point));
    }
  } catch (const worker::OutOfTime&) {
    return timings;
  }
  return timings;
}

}  // namespace temper::jobs
