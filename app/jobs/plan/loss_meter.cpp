#include "app/jobs/plan/loss_meter.h"

#include <cmath>

#include "app/jobs/memory_check.h"
#include "app/jobs/run/sample_runner.h"
#include "core/support/stopwatch.h"
#include "core/tuning/plan_space.h"
#include "core/tuning/significance.h"

namespace temper::jobs {
namespace {

/// The loss's spread is judged over this many samples, or else over this many parts of each.
constexpr size_t kFewestParts = 4;

/// One row's KL hangs on a few logits, and scatters by several times its mean. Fewer rows than this cannot show that
/// spread, and among many plans some would look exact by luck.
constexpr double kFewRows = 200;
constexpr double kSpreadOfRow = 4;

/// Of each sample's output that has the fewest.
double rowsIn(std::span<const std::vector<Tensor>> outputs) {
  const auto rowsOf = [](const Tensor& output) {
    return output.shape().empty() ? 1 : countOf({output.shape().begin(), output.shape().end() - 1});
  };
  int64_t rows = 0;
  for (const std::vector<Tensor>& own : outputs) rows += rowsOf(*std::ranges::min_element(own, {}, rowsOf));
  return static_cast<double>(rows);
}

PrecisionMeter meterOf(const LossSample& sample, std::span<const Tensor> outputs, std::span<const Tensor> exact,
                       RowShare share) {
  PrecisionMeter meter;
  meter.add(*sample.model, outputs, exact, share);
  return meter;
}

/// The outputs that the figure is taken from.
int64_t outputsIn(const PrecisionMeter& meter, const std::string& figure) {
  return std::ranges::count_if(meter.cost().outputs, [&](const OutputDeviation& output) {
    return figure != kKlFigure || output.divergence.has_value();
  });
}

/// The sample in so many parts, or whole if a part would lack an output that counts.
std::vector<PrecisionMeter> partsOf(const LossSample& sample, std::span<const Tensor> outputs,
                                    std::span<const Tensor> exact, size_t count, const std::string& figure) {
  const auto edge = [&](size_t part) {
    return std::lerp(sample.share.from, sample.share.to, static_cast<double>(part) / static_cast<double>(count));
  };
  std::vector<PrecisionMeter> parts;
  for (size_t part = 0; part < count; ++part) {
    parts.push_back(meterOf(sample, outputs, exact, {edge(part), edge(part + 1)}));
    // The first part has every output's first row.
    if (outputsIn(parts.back(), figure) != outputsIn(parts.front(), figure))
      return {meterOf(sample, outputs, exact, sample.share)};
  }
  return parts;
}

}  // namespace

double figureIn(const PrecisionCost& cost, const std::string& figure) {
  const std::optional<Divergence> divergence = cost.overallDivergence();
  const std::optional<double> error = cost.overall().relativeError;
  if (!cost.overall().largestError) return INFINITY;
  return figure == kKlFigure ? divergence.value_or(Divergence()).kl : error.value_or(INFINITY);
}

LossMeter::LossMeter(TargetConnection& connection, worker::WeightCache& cache, LossSamples samples, int count)
    : connection_(connection), cache_(cache), samples_(std::move(samples)) {
  constexpr double kTrialSeconds = 2;
  constexpr int64_t kMostKeptBytes = int64_t{1} << 30;
  LoadedModel exact = load(lowerModel(*samples_.model, "fp32"));
  const Stopwatch clock;
  int64_t bytes = 0;
  for (const LossSample& sample : samples_.search) {
    const double seconds = rowsIn(exact_) < kFewRows ? 2 * kTrialSeconds : kTrialSeconds;
    const bool enough = exact_.size() >= 2 && (clock.seconds() > seconds || bytes > kMostKeptBytes);
    if (count > 0 ? std::ssize(exact_) == count : enough) break;
    for (const Tensor& output : exact_.emplace_back(outputsFor(exact.plan, *exact.model, *sample.model)))
      bytes += output.type().bytes();
  }
  passSeconds_ = clock.seconds() / static_cast<double>(exact_.size());
  samples_.heldOut.insert(samples_.heldOut.end(), samples_.search.begin() + std::ssize(exact_), samples_.search.end());
  samples_.search.resize(exact_.size());
}

std::string LossMeter::naturalFigure() const {
  return meterOf(samples_.search.front(), exact_.front(), exact_.front(), {}).logitRows() > 0 ? kKlFigure
                                                                                              : kErrorFigure;
}

void LossMeter::requireHeldOutRows(const std::string& figure) const {
  const LossSample& heldOut = samples_.heldOut.front();
  if (heldOut.model != samples_.search.front().model) return;
  if (outputsIn(meterOf(heldOut, exact_.front(), exact_.front(), heldOut.share), figure) > 0) return;
  throw InputError(
      "{}: a single sample with one row of outputs cannot be divided between the search and its report. Give --data "
      "a subfolder for each of several samples.",
      samples_.model->name);
}

LoadedModel LossMeter::load(Model model) { return loadInto(0, std::move(model)); }

LoadedModel LossMeter::loadInto(int slot, Model model) {
  const auto held = std::make_shared<const Model>(std::move(model));
  refuseShortage(*held, memoryShortage(connection_.worker(), held->plan, 1));
  return {held,
          {connection_.worker(), slot, *held, connection_.defaultSchedules(held->plan), inputsOf(*held), &cache_}};
}

MeasuredLoss LossMeter::lossOf(LoadedModel& loaded, const std::string& figure, size_t count) const {
  const size_t parts = count < kFewestParts ? kFewestParts : 1;
  std::vector<double> losses;
  double rows = 0;
  for (size_t index = 0; index < count; ++index) {
    const LossSample& sample = samples_.search[index];
    const std::vector<Tensor> outputs = outputsFor(loaded.plan, *loaded.model, *sample.model);
    for (const PrecisionMeter& part : partsOf(sample, outputs, exact_[index], parts, figure)) {
      losses.push_back(additiveLoss(figure, figureIn(part.cost(), figure)));
      rows += part.logitRows();
    }
  }
  const Sample spread = sampleOf(losses);
  if (!std::isfinite(spread.mean)) return {INFINITY, INFINITY};
  double standardError = spread.count > 1 ? std::sqrt(spread.variance / spread.count) : spread.mean;
  if (figure == kKlFigure && rows < kFewRows)
    standardError = std::max(standardError, kSpreadOfRow * spread.mean / std::sqrt(rows));
  return {lossFromAdditive(figure, spread.mean), lossFromAdditive(figure, spread.mean + 2 * standardError)};
}

PrecisionCost LossMeter::heldOutCostOf(const PlanOptions& options) {
  constexpr double kMostSeconds = 8;
  LoadedModel exact = load(lowerModel(*samples_.model, "fp32"));
  LoadedModel chosen = loadInto(1, lowerModel(*samples_.model, kMixedPrecision, options));
  PrecisionMeter meter;
  const Stopwatch clock;
  for (const LossSample& sample : samples_.heldOut) {
    meter.add(*sample.model, outputsFor(chosen.plan, *chosen.model, *sample.model),
              outputsFor(exact.plan, *exact.model, *sample.model), sample.share);
    if (clock.seconds() > kMostSeconds) break;
  }
  PrecisionCost cost = meter.cost();
  cost.heldOut = true;
  cost.generatedText = samples_.generatedText;
  return cost;
}

}  // namespace temper::jobs
