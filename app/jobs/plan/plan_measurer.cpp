#include "app/jobs/plan/plan_measurer.h"

#include <cmath>

#include "app/jobs/plan/analysis.h"
#include "backends/targets.h"

namespace temper::jobs {
namespace {

constexpr double kShareForCachedWeights = 0.25;

/// The figure that the user has limited, or else the model's natural one at its default limit.
std::string settleLoss(Goal& goal, const LossMeter& meter) {
  std::string natural = meter.naturalFigure();
  if (goal.limits.contains(kErrorFigure)) return kErrorFigure;
  if (goal.limits.contains(kKlFigure) && natural != kKlFigure)
    throw InputError("{}: it has no logits, and so no KL. Use --max-error.", meter.samples().model->name);
  const auto given = goal.limits.extract(kNaturalLoss);
  goal.limits.try_emplace(natural, given ? given.mapped() : kDefaultLossLimit);
  return natural;
}

}  // namespace

PlanMeasurer::PlanMeasurer(Setup setup, const Model& model, const std::stop_token& stop)
    : setup_(std::move(setup)),
      model_(model),
      connection_(setup_, stop),
      cache_(connection_.worker(), kShareForCachedWeights) {}

WorkerMemory PlanMeasurer::memory() {
  WorkerMemory all{connection_.worker().memory(), connection_.worker().deviceBytes()};
  if (!host_) return all;
  all.resident.bytes += host_->worker().memory().bytes;
  all.resident.peakBytes += host_->worker().memory().peakBytes;
  return all;
}

void PlanMeasurer::prepareLoss(int samples, const Control& control) {
  if (model_.precision != kMixedPrecision) return;
  const Setup onHost{.workload = setup_.workload, .timeoutSeconds = setup_.timeoutSeconds};
  const bool native = connection_.worker().runsNativeCode();
  if (!native) {
    control.note("the times are simulated, and the loss is measured on this machine's CPU.");
    hostCache_.emplace(host_.emplace(onHost, control.stop).worker(), kShareForCachedWeights);
  }

  meter_.emplace(native ? connection_ : *host_, native ? cache_ : *hostCache_,
                 lossSamplesOf(native ? setup_ : onHost, control), samples);
}

void PlanMeasurer::analyse(Goal& goal, double sensitivitySeconds, const Control& control) {
  prepareLoss(0, control);
  const std::string loss = meter_ ? settleLoss(goal, *meter_) : "";
  if (meter_) meter_->requireHeldOutRows(loss);
  const auto tick = [&](double done) { control.report({.phase = Phase::Analysing, .fraction = done}); };
  tick(0);
  analysis_ = analysePlans(
      {model_, times_, meter_ ? &*meter_ : nullptr, loss, goal, isNpu(setup_.target), sensitivitySeconds, tick});
  analysis_->weights = weightsDigestOf(setup_.workload, model_);
  if (meter_) analysis_->samples = meter_->samples().digest();
}

void PlanMeasurer::adoptFrom(const Project& project, RunId run, const Control& control) {
  std::optional<PlanAnalysis> stored = analysis_ ? std::nullopt : project.analysis(run);
  if (!stored) return;
  const PlanAnalysis& analysis = *stored;
  requireWeights(setup_.workload, model_, analysis.weights);
  prepareLoss(analysis.searchSamples, control);
  if (meter_ && meter_->samples().digest() != analysis.samples) {
    throw InputError(
        "{}: its samples have changed since its plans were searched. Put them back, or start a new search.",
        model_.name);
  }
  times_.known = analysis.kernelMs;
  analysis_ = std::move(stored);
}

Model PlanMeasurer::modelWith(const Schedule& plan) const {
  return lowerModel(model_, model_.precision, optionsOf(analysis_.value(), plan));
}

Outcome PlanMeasurer::measure(const Candidate& candidate) try {
  if (shared_.contains(candidate.schedule)) return shared_.at(candidate.schedule);
  const Model model = modelWith(candidate.schedule);
  Timed timed{.ms = times_.latencyOf(model), .figures = {{kBytesFigure, bytesFigureOf(model.plan)}}};
  if (!meter_) return timed;
  const std::string& figure = analysis_.value().loss;
  LoadedModel loaded = meter_->load(lowerModel(*meter_->samples().model, kMixedPrecision, model.options));
  const double loss = timed.figures[figure] = meter_->lossOf(loaded, figure, meter_->samples().search.size()).upper;
  if (!std::isfinite(loss)) return Failed{Failed::Kind::WrongResult, "its outputs are not finite where FP32's are"};
  return timed;
} catch (const worker::Fault& fault) {
  return Failed{Failed::Kind::Crashed, fault.what()};
} catch (const InputError& error) {
  return Failed{Failed::Kind::CompileFailed, error.what()};
}

void PlanMeasurer::measureForAll(const Schedule& plan) { shared_.emplace(plan, measure({.schedule = plan})); }

std::optional<PrecisionCost> PlanMeasurer::heldOutCostOf(const Schedule& plan) {
  return meter_ ? std::optional(meter_->heldOutCostOf(optionsOf(analysis_.value(), plan))) : std::nullopt;
}

}  // namespace temper::jobs
