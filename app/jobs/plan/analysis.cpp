#include "app/jobs/plan/analysis.h"

#include <cmath>

#include "app/jobs/plan/layer_errors.h"
#include "app/jobs/plan/sensitivity.h"
#include "core/graph/blocks.h"
#include "core/passes/queries.h"
#include "core/passes/simplify.h"

namespace temper::jobs {
namespace {

/// Of the analysis, for its progress.
constexpr double kShareOfTiming = 0.3;
constexpr double kShareOfSensitivities = 0.6;

/// Layers that differ only in their weights' values, such as the query projections of all blocks.
struct LayerKind {
  std::vector<Layer> layers;
  std::map<std::string_view, double> ms;  ///< Of one of them, by format.
};

std::vector<PlanKnob> fusionKnobs(const AnalysisRequest& request, double defaultMs) {
  std::vector<PlanKnob> knobs;
  const Model& model = request.model;
  for (const auto& [name, flag] : {std::pair(kFuseQkvKnob, &PlanOptions::fuseQkv),
                                   {kFuseGateUpKnob, &PlanOptions::fuseGateUp},
                                   {kBf16AttentionKnob, &PlanOptions::bf16Attention},
                                   {kBf16ActivationsKnob, &PlanOptions::bf16Activations},
                                   {kSaveAttentionKnob, &PlanOptions::savesAttention}}) {
    const bool narrows = flag == &PlanOptions::bf16Activations;
    const bool rounds = narrows || flag == &PlanOptions::bf16Attention;
    if ((rounds && !request.meter) || (narrows && !request.placements)) continue;
    PlanOptions options;
    options.*flag = true;
    Model changed = lowerModel(model, model.precision, options);
    changed.options = {};
    if (fingerprintOf(changed) == fingerprintOf(model) || changed.plan.fallbackNodes > model.plan.fallbackNodes)
      continue;
    PlanChoice yes{.value = "yes",
                   .ms = request.times.latencyOf(changed) - defaultMs,
                   .bytes = bytesFigureOf(changed.plan) - bytesFigureOf(model.plan)};
    if (rounds) {
      LoadedModel loaded = request.meter->load(lowerModel(*request.meter->samples().model, "fp32", options));
      yes.loss = std::min(additiveLoss(request.loss, request.meter->lossOf(loaded, request.loss, 1).mean), 1.0);
    }
    knobs.push_back({.name = name, .usual = "no", .choices = {{"no"}, yes}});
    std::ranges::stable_sort(knobs.back().choices, {}, &PlanChoice::ms);
    request.tick(0);
  }
  return knobs;
}

/// For the kinds of layers that move the most bytes, where the placement changes anything at all.
std::vector<PlanKnob> placementKnobs(const AnalysisRequest& request, double defaultMs) {
  constexpr size_t kMostKinds = 16;
  const Model& model = request.model;
  std::map<std::string, int64_t> bytes;
  for (const Step& step : model.plan.steps) {
    if (step.phase == TrainingPhase::Forward)
      bytes[layerKindOf(step.layer)] += bytesOf(model.plan.kernels[step.kernel].kernel);
  }
  std::vector<std::pair<std::string, int64_t>> kinds(bytes.begin(), bytes.end());
  std::ranges::stable_sort(kinds, std::greater(), &std::pair<std::string, int64_t>::second);
  kinds.resize(std::min(kinds.size(), kMostKinds));
  std::vector<PlanKnob> knobs;
  for (const auto& [kind, moved] : kinds) {
    for (const PlacementKnob& placement : kPlacementKnobs) {
      if (placement.kinds == &PlanOptions::recomputed ? !model.forward : !request.placements) continue;
      PlanOptions options;
      (options.*placement.kinds).insert(kind);
      const Model changed = lowerModel(model, model.precision, options);
      const PlanChoice other{placement.other, request.times.latencyOf(changed) - defaultMs,
                             bytesFigureOf(changed.plan) - bytesFigureOf(model.plan)};
      request.tick(0);
      if (other.ms == 0 && other.bytes == 0) continue;
      knobs.push_back({std::string(placement.prefix) + kind, placement.usual, {{placement.usual}, other}});
      std::ranges::stable_sort(knobs.back().choices, {}, &PlanChoice::ms);
    }
  }
  return knobs;
}

class LayerAnalyser {
public:
  explicit LayerAnalyser(const AnalysisRequest& request)
      : request_(request), meter_(*request.meter), graph_(simplify(meter_.samples().model->graph, Halves::Widen)) {
    const std::vector<Layer> all = layersOf(graph_);
    std::map<std::pair<std::string, Shape>, size_t> places;
    for (const Layer& layer : all) {
      const auto head =
          std::ranges::find_if(all, [&](const Layer& other) { return !other.table && other.weight == layer.weight; });
      if (layer.table && countsBytes() && head != all.end()) tables_[head->name].push_back(layer.name);
      if (layer.table && (!countsBytes() || head != all.end())) continue;
      std::string role = layer.name;
      std::erase_if(role, [](char letter) { return letter >= '0' && letter <= '9'; });
      const size_t place =
          places.try_emplace({role, graph_.nodes[layer.weight].type.shape}, places.size()).first->second;
      kinds_.resize(places.size());
      kinds_[place].layers.push_back(layer);
    }
  }

  std::vector<PlanKnob> knobs() {
    if (kinds_.empty()) return {};
    for (double done = 0; const LayerFormat& format : kLayerFormats) {
      if (isOffered(format)) time(format);
      request_.tick(kShareOfTiming * ++done / kLayerFormats.size());
    }
    std::vector<std::vector<std::string>> names;
    for (const LayerKind& kind : kinds_) {
      for (std::vector<std::string>& own = names.emplace_back(); const Layer& layer : kind.layers)
        own.push_back(layer.name);
    }
    const std::map<std::string, Sensitivity> sensitivities =
        measureSensitivities(meter_, request_.loss, names, request_.seconds,
                             [this](double done) { request_.tick(kShareOfTiming + kShareOfSensitivities * done); });
    auto inputs = layerInputsOf(meter_);
    std::map<NodeId, PlanKnob> inOrder;
    for (const LayerKind& kind : kinds_) {
      for (const Layer& layer : kind.layers)
        inOrder[layer.node] =
            knobOf(kind, layer, sensitivities.at(layer.name), LayerExcerpt(graph_, layer, inputs[layer.name]));
      request_.tick(std::lerp(kShareOfTiming + kShareOfSensitivities, 1,
                              static_cast<double>(inOrder.size()) / static_cast<double>(sensitivities.size())));
    }
    std::vector<PlanKnob> knobs;
    for (auto& [node, knob] : inOrder) knobs.push_back(std::move(knob));
    return knobs;
  }

private:
  bool countsBytes() const { return request_.goal.objective == kBytesFigure; }

  /// The format that a layer has in the default plan.
  const LayerFormat& usualFormat() const {
    const auto* named = std::ranges::find(kLayerFormats, request_.model.ownPrecision, &LayerFormat::name);
    return named != kLayerFormats.end() && !named->quantises() ? *named : layerFormatNamed(kStoredFormat);
  }

  bool isOffered(const LayerFormat& format) const { return format.name != kStoredFormat || &format == &usualFormat(); }

  /// The other layers stay as they are, and are the anchor.
  void time(const LayerFormat& format) try {
    static constexpr size_t kTimedOfKind = 2;
    const auto timedOf = [](const LayerKind& kind) {
      return std::span(kind.layers).last(std::min(kind.layers.size(), kTimedOfKind));
    };
    PlanOptions options;
    for (const LayerKind& kind : kinds_) {
      for (const Layer& layer : timedOf(kind)) {
        if (&format != &usualFormat()) options.formats[layer.name] = format.name;
      }
    }
    const Model model = lowerModel(request_.model, kMixedPrecision, options);
    if (model.plan.fallbackNodes > request_.model.plan.fallbackNodes) return;
    const std::vector<double> kernelsMs = request_.times.of(model);
    std::map<std::string, double> layersMs;
    for (const Step& step : model.plan.steps) layersMs[step.layer] += kernelsMs[step.kernel];
    for (LayerKind& kind : kinds_) {
      for (const Layer& layer : timedOf(kind))
        kind.ms[format.name] += (layer.table ? 0 : layersMs[layer.name]) / static_cast<double>(timedOf(kind).size());
    }
  } catch (const InputError&) {
    if (&format == &usualFormat()) throw;  // Any other has a weight that it cannot hold, and is not offered.
  }

  double bytesIn(const Layer& layer, const LayerFormat& format) const {
    const Node& weight = graph_.nodes[layer.weight];
    const auto count = static_cast<double>(weight.type.count());
    if (format.blocks)
      return count * static_cast<double>(formatOf(*format.blocks).blockBytes()) /
             static_cast<double>(kPanelRows * formatOf(*format.blocks).length());
    if (&format == &usualFormat())
      return static_cast<double>(
          (applies(weight, ScalarOp::Cast) ? graph_.nodes[weight.operands[0]] : weight).type.bytes());
    return count * (format.precision == Precision::Fp32 ? 4 : format.precision == Precision::Int8 ? 1 : 2);
  }

  PlanKnob knobOf(const LayerKind& kind, const Layer& layer, Sensitivity sensitivity, const LayerExcerpt& excerpt) {
    // Smoothing may take a kernel of its own, so of two equal choices the plain one comes first.
    constexpr double kCostOfSmoothing = 1.005;
    constexpr double kShownNoise = 0.01;
    PlanKnob knob{.name = layer.name,
                  .usual = std::string(usualFormat().name),
                  .sensitivity = lossFromAdditive(
                      request_.loss, sensitivity.lossPerVariance * kShownNoise * kShownNoise * sensitivity.meanSquare),
                  .smoothing = excerpt.smoothing(),
                  .tables = tables_[layer.name]};
    const bool gathered = layer.table || !knob.tables.empty();
    const int64_t depth = graph_.nodes[graph_.nodes[layer.node].operands[0]].type.shape.back();
    for (const LayerFormat& format : kLayerFormats) {
      if (!kind.ms.contains(format.name) || !format.fits(depth) || (gathered && format.precision == Precision::Int8))
        continue;
      for (const bool smoothed : {false, true}) {
        if (smoothed && (!format.quantises() || gathered || knob.smoothing.empty())) continue;
        const double loss = sensitivity.lossPerVariance * excerpt.errorOf(format, smoothed);
        if (!std::isfinite(loss) && &format != &usualFormat()) continue;
        knob.choices.push_back({fmt::format("{}{}", format.name, smoothed ? kSmoothSuffix : ""),
                                kind.ms.at(format.name) * (smoothed ? kCostOfSmoothing : 1), bytesIn(layer, format),
                                std::isfinite(loss) ? loss : 0});
      }
    }
    // Of choices with equal bytes, the faster comes first.
    std::ranges::stable_sort(knob.choices, {}, &PlanChoice::ms);
    keepBestChoices(knob, request_.goal);
    return knob;
  }

  const AnalysisRequest& request_;
  LossMeter& meter_;
  Graph graph_;
  std::vector<LayerKind> kinds_;
  std::map<std::string, std::vector<std::string>> tables_;  ///< As in PlanKnob, by layer.
};

}  // namespace

PlanAnalysis analysePlans(const AnalysisRequest& request) {
  PlanAnalysis analysis{.loss = request.loss,
                        .defaultMs = request.times.latencyOf(request.model),
                        .defaultBytes = bytesFigureOf(request.model.plan)};
  analysis.knobs = fusionKnobs(request, analysis.defaultMs);
  std::ranges::move(placementKnobs(request, analysis.defaultMs), std::back_inserter(analysis.knobs));
  if (request.meter) {
    for (PlanKnob& knob : LayerAnalyser(request).knobs()) {
      if (std::ranges::count(analysis.knobs, knob.name, &PlanKnob::name) == 0)
        analysis.knobs.push_back(std::move(knob));
    }
    analysis.searchSamples = static_cast<int>(request.meter->samples().search.size());
    analysis.generatedText = request.meter->samples().generatedText;
  }
  analysis.kernelMs = request.times.known;
  return analysis;
}

}  // namespace temper::jobs
