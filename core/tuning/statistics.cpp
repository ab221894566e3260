#include "core/tuning/statistics.h"

#include <algorithm>

#include "core/support/error.h"

namespace temper {

double median(std::vector<double> values) {
  ensure(!values.empty(), "a median needs a value");
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<double> ratiosOf(std::span<const double> values, std::span<const double> baseline) {
  ensure(values.size() == baseline.size(), "paired samples must be equally many");
  constexpr double kTick = 1e-6;  // A nanosecond stands for anything too quick for the clock.
  std::vector<double> ratios(values.size());
  std::ranges::transform(values, baseline, ratios.begin(),
                         [&](double value, double base) { return std::max(value, kTick) / std::max(base, kTick); });
  return ratios;
}

double medianRatio(std::span<const double> values, std::span<const double> baseline) {
  return median(ratiosOf(values, baseline));
}

double msOf(const Trace& trace) {
  const std::optional<Simulation>& simulation = trace.simulation;
  return simulation ? simulation->msOf(simulation->total().cycles) : static_cast<double>(trace.durationNs) * 1e-6;
}

std::vector<double> kernelTimesMs(const Plan& plan, const Trace& trace) {
  std::vector<double> timesMs(plan.kernels.size());
  if (trace.simulation) {
    for (size_t kernel = 0; kernel < timesMs.size(); ++kernel) {
      timesMs[kernel] = trace.simulation->msOf(trace.simulation->kernels.at(kernel).cycles);
    }
    return timesMs;
  }
  std::vector<int64_t> endsNs(plan.steps.size());
  int64_t previousNs = trace.durationNs;
  for (const TraceEvent& event : trace.events) {
    endsNs.at(event.step) = std::max(endsNs.at(event.step), event.endNs);
    previousNs = std::min(previousNs, event.startNs);
  }
  for (size_t step = 0; step < plan.steps.size(); ++step) {
    const int64_t endNs = std::max(endsNs[step], previousNs);
    timesMs.at(plan.steps[step].kernel) += static_cast<double>(endNs - previousNs) * 1e-6;
    previousNs = endNs;
  }
  return timesMs;
}

}  // namespace temper
