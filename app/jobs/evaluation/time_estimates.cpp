#include "app/jobs/evaluation/time_estimates.h"

#include <cmath>
#include <map>

#include "app/jobs/evaluation/confirm.h"
#include "app/jobs/run/precision_cost.h"
#include "backends/worker/sampling.h"
#include "core/support/stopwatch.h"
#include "core/tuning/functional_time.h"
#include "core/tuning/statistics.h"
#include "search/finalists.h"

namespace temper::jobs {
namespace {

/// Through the pipe, onto fresh pages, and into the packed layout.
constexpr double kPlacedBytesPerSecond = 1e9;
/// The confirmation has a second round if a kernel loses in the first, as one sometimes does.
constexpr double kRounds = 1.25;
constexpr double kRooflineSeconds = 0.35;
constexpr double kPlanCompileSeconds = 0.03;
/// To lay out the library's weights, and compile the default that it takes turns with.
constexpr double kLibrarySetupSeconds = 0.05;

struct KernelCosts {
  std::vector<double> trialSeconds;
  std::optional<double> bestMs;
};

std::vector<KernelCosts> costsOf(const Model& model, std::span<const Trial> trials) {
  std::vector<KernelCosts> kernels(model.plan.kernels.size());
  double previous = 0;
  for (const Trial& trial : trials) {
    KernelCosts& costs = kernels.at(trial.kernel);
    costs.trialSeconds.push_back(trial.seconds - previous);
    previous = trial.seconds;
    if (const std::optional<double> ms = msOf(trial.outcome)) costs.bestMs = std::min(*ms, costs.bestMs.value_or(*ms));
  }
  return kernels;
}

double fp32LoadingSeconds(const Plan& plan) {
  double bytes = 0;
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.constant) bytes += static_cast<double>(buffer.type.count() * byteSize(DType::F32));
  }
  return 2 * bytes / kPlacedBytesPerSecond;  // Once to read or make them, and once to place them.
}

}  // namespace

double loadingSeconds(const Model& model) {
  constexpr int64_t kSampleElements = 1 << 20;
  // The interpreter's large temporaries are slower than a sample's.
  constexpr double kConversionFactor = 1.3;
  const std::vector<Buffer>& buffers = model.plan.buffers;
  // Nodes come after their operands. Making a weight costs in proportion to the largest tensor that it is made from.
  std::vector<int64_t> largest;
  for (const Node& node : model.rewritten.nodes) {
    int64_t elements = node.type.count();
    for (const NodeId operand : node.operands) elements = std::max(elements, largest.at(operand));
    largest.push_back(elements);
  }
  const auto elementsOf = [&](int buffer) { return static_cast<double>(largest[buffers[buffer].node]); };
  // A copy, a conversion and the scales of a quantisation cost very differently, so each kind has its own sample.
  std::map<std::pair<DType, bool>, std::vector<int>> kinds;
  for (int buffer = 0; buffer < std::ssize(buffers); ++buffer) {
    const TensorType& type = buffers[buffer].type;
    if (buffers[buffer].constant && type.count() > 0)
      kinds[{type.dtype, largest[buffers[buffer].node] > type.count()}].push_back(buffer);
  }
  double seconds = 0;
  for (const auto& [kind, weights] : kinds) {
    const int sample = std::ranges::min(
        weights, {}, [&](int buffer) { return std::abs(std::log2(elementsOf(buffer) / kSampleElements)); });
    const Stopwatch clock;
    materialise(weightOf(model, sample));
    const double each = clock.seconds() / elementsOf(sample);
    for (const int buffer : weights) seconds += each * elementsOf(buffer);
  }
  return seconds * (model.converted ? kConversionFactor : 1) +
         static_cast<double>(weightBytesOf(model.plan)) / kPlacedBytesPerSecond;
}

double referenceSeconds(const Model& model, std::span<const Trial> trials) {
  const std::vector<KernelCosts> kernels = costsOf(model, trials);
  double seconds = kRooflineSeconds;
  for (size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    const std::optional<double> bestMs = kernels[kernel].bestMs;
    if (bestMs && model.plan.kernels[kernel].kernel.family == Family::Contraction)
      seconds += kLibrarySetupSeconds + worker::finalistSeconds(*bestMs);
  }
  return seconds;
}

double measuredSecondsAfterSearch(const Model& model, std::span<const Trial> trials,
                                  std::optional<double> loadSeconds) {
  const std::vector<KernelCosts> kernels = costsOf(model, trials);
  double finalists = 0;
  double compiling = 0;
  double modelMs = 0;
  for (size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    const auto& [trialSeconds, bestMs] = kernels[kernel];
    if (!bestMs) continue;
    // Most of a usual trial is compiling.
    const double oneTrial = median(trialSeconds);
    const auto count = static_cast<double>(finalistsAfter(std::ssize(trialSeconds)));
    finalists += count * (oneTrial + worker::finalistSeconds(*bestMs));
    compiling += oneTrial;
    modelMs += model.plan.kernels[kernel].count * *bestMs;
  }
  if (!loadSeconds) return finalists;
  const double confirmation = compiling + kRounds * (*loadSeconds + compiling + roundSeconds(modelMs));
  return finalists + confirmation + precisionCostSeconds(model, modelMs);
}

double leastConfirmationSeconds(const Model& model, double modelMs, double loadSeconds, bool anyTuned) {
  constexpr double kPasses = 3;
  const double compiling = kPlanCompileSeconds * static_cast<double>(model.plan.kernels.size());
  return loadSeconds + (anyTuned ? kConfirmedCopies : 1) * (compiling + kPasses * modelMs * 1e-3);
}

double precisionCostSeconds(const Model& model, double modelMs) {
  constexpr double kFp32Slowdown = 3;
  if (!canMeasurePrecisionCost(model)) return 0;
  return kPlanCompileSeconds * static_cast<double>(model.plan.kernels.size()) + fp32LoadingSeconds(model.plan) +
         kFp32Slowdown * modelMs * 1e-3;
}

double simulatedSecondsAfterSearch(const Model& model, std::optional<double> loadSeconds) {
  const double passes = !loadSeconds ? 0 : kConfirmedCopies + (canMeasurePrecisionCost(model) ? 1 : 0);
  double seconds = loadSeconds.value_or(0);
  for (const auto& [name, kernel, count] : model.plan.kernels) {
    if (canSimulateFunctionally(kernel))
      seconds += checkSeconds(kernel) + (1 + passes * count) * functionalSeconds(kernel);
  }
  return seconds;
}

}  // namespace temper::jobs
