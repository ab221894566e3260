#include "app/jobs/plan/sensitivity.h"

#include <cmath>
#include <random>
#include <set>

#include "core/graph/blocks.h"
#include "core/support/stopwatch.h"
#include "core/tuning/plan_space.h"

namespace temper::jobs {
namespace {

/// Of the weights' root mean square. It is about what 6 bits do, so that the loss is well above FP32's own rounding and
/// still grows with its square.
constexpr double kProbeNoise = 0.03;

/// Blocks could not take the noise.
Model withoutBlocks(Model model) {
  for (Node& node : model.graph.nodes) {
    if (!isBlocks(node.type.dtype)) continue;
    node.type.dtype = DType::F32;
    if (auto* constant = std::get_if<op::Constant>(&node.op)) {
      const auto* deferred = std::get_if<DeferredTensor>(&constant->weight);
      const std::string key = deferred ? deferred->key : fmt::to_string(&node - model.graph.nodes.data());
      constant->weight = DeferredTensor{node.type, "widened " + key,
                                        [weight = constant->weight] { return dequantised(materialise(weight)); }};
    }
  }
  return model;
}

/// For each layer, the buffers that hold its weights.
std::map<std::string, std::set<int>> weightsOfLayers(const Model& model) {
  std::map<NodeId, int> buffers;
  for (int buffer = 0; buffer < std::ssize(model.plan.buffers); ++buffer) {
    if (model.plan.buffers[buffer].constant) buffers.emplace(model.plan.buffers[buffer].node, buffer);
  }
  const Graph& graph = model.rewritten;
  std::map<std::string, std::set<int>> weights;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    const Node& node = graph.nodes[id];
    const bool gathers = std::holds_alternative<op::Gather>(node.op);
    if (node.constant || (!gathers && !isLinear(graph, id))) continue;
    NodeId weight = node.operands[gathers ? 0 : 1];
    while (!buffers.contains(weight) && graph.nodes[weight].operands.size() == 1)
      weight = graph.nodes[weight].operands[0];
    if (buffers.contains(weight)) weights[layerNameOf(graph, id)].insert(buffers.at(weight));
  }
  return weights;
}

/// Gives the weights' mean square too.
std::pair<Tensor, double> withNoise(const Tensor& weight, std::mt19937_64& random) {
  Tensor noisy({DType::F32, weight.shape()});
  const Tensor widened = weight.converted(DType::F32);
  double squares = 0;
  for (const float value : widened.as<float>()) squares += static_cast<double>(value) * value;
  const double meanSquare = squares / static_cast<double>(weight.count());
  const auto size = static_cast<float>(kProbeNoise * std::sqrt(meanSquare));
  const std::array noise{-size, size};
  const std::span<const float> values = widened.as<float>();
  uint64_t signs = 0;
  for (size_t at = 0; float& value : noisy.as<float>()) {
    signs = at % 64 == 0 ? random() : signs >> 1;
    value = values[at++] + noise[signs & 1];
  }
  return {noisy.converted(weight.dtype()), meanSquare};
}

}  // namespace

std::map<std::string, Sensitivity> measureSensitivities(LossMeter& meter, const std::string& figure,
                                                        std::span<const std::vector<std::string>> kinds, double seconds,
                                                        const std::function<void(double)>& tick) {
  constexpr double kEnoughSeconds = 0.4;
  // Comparing the outputs and sending the weights come on top of a pass.
  constexpr double kOverhead = 1.3;
  LoadedModel loaded = meter.load(lowerModel(withoutBlocks(*meter.samples().model), "fp32"));
  std::map<std::string, std::set<int>> weights = weightsOfLayers(*loaded.model);
  double layers = 0;
  for (const std::vector<std::string>& kind : kinds) layers += static_cast<double>(kind.size());
  const double passes = std::max(seconds, 1e-3) / layers / (kOverhead * meter.passSeconds());
  const auto samples = static_cast<size_t>(std::clamp(std::min(passes, std::ceil(kEnoughSeconds / meter.passSeconds())),
                                                      1.0, static_cast<double>(meter.samples().search.size())));
  const auto together = static_cast<size_t>(std::ceil(1 / passes));

  std::mt19937_64 random(kinds.size());
  std::map<std::string, Sensitivity> found;
  for (const std::span<const std::string> kind : kinds) {
    for (size_t first = 0; first < kind.size(); first += together) {
      const std::span<const std::string> names = kind.subspan(first, std::min(together, kind.size() - first));
      std::map<int, Tensor> originals;
      for (const std::string& name : names) {
        for (const int buffer : weights[name]) {
          const auto [noisy, meanSquare] =
              withNoise(originals[buffer] = materialise(weightOf(*loaded.model, buffer)), random);
          loaded.plan.setWeight(buffer, noisy);
          found[name].meanSquare = meanSquare;
        }
      }
      const double loss =
          additiveLoss(figure, meter.lossOf(loaded, figure, samples).mean) / static_cast<double>(names.size());
      for (const auto& [buffer, original] : originals) loaded.plan.setWeight(buffer, original);
      for (const std::string& name : names) {
        Sensitivity& own = found[name];
        const double variance = kProbeNoise * kProbeNoise * own.meanSquare;
        own.lossPerVariance = variance > 0 ? std::min(loss, 1 / kProbeNoise) / variance : 0;
      }
      tick(static_cast<double>(found.size()) / layers);
    }
  }
  return found;
}

}  // namespace temper::jobs
