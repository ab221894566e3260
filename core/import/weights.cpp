#include <algorithm>
#include "core/graph/interpreter.h"
#include "core/import/block_weights.h"
#include "core/import/workload.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// A weight that became infinite would spoil every output.
void requireFitsHalf(const Model& model, NodeId node, const Tensor& weight) {
  constexpr uint16_t kInfinity = 0x7c00;
  node = underViews(model.rewritten, node);
  const bool converted = !std::holds_alternative<op::Constant>(model.rewritten.nodes[node].op);
  const auto isInfinite = [](uint16_t bits) { return (bits & INT16_MAX) == kInfinity; };
  if (!model.converted || !converted || weight.dtype() != DType::F16) return;
  if (std::ranges::none_of(weight.as<uint16_t>(), isInfinite)) return;
  throw InputError("{}: {} has a weight beyond ±65,504, which FP16 cannot hold. Use --precision bf16.", model.name,
                   textOf(model.rewritten.origins[model.rewritten.nodes[node].origin]));
}

/// Nothing unless the weight can be made where it is used.
std::optional<Weight> recipeOf(const Model& model, int buffer) {
  const NodeId node = model.plan.buffers.at(buffer).node;
  const TensorType& type = model.rewritten.nodes[node].type;
  const Weight* stored = weightUnder(model.rewritten, node);
  if (const auto* seeded = std::get_if<SeededTensor>(stored))
    return SeededTensor{type, seeded->seed, seeded->low, seeded->high};
  const auto* deferred = std::get_if<DeferredTensor>(stored);
  return deferred && deferred->makeRows && deferred->type == type ? std::optional<Weight>(*deferred) : std::nullopt;
}

std::map<int, Tensor> evaluateWeights(const Model& model, std::span<const int> buffers) {
  std::vector<NodeId> nodes;
  for (const int buffer : buffers) nodes.push_back(model.plan.buffers[buffer].node);
  const std::vector<Tensor> tensors = evaluate(model.rewritten, nodes);
  requireUnchangedFiles(model);
  std::map<int, Tensor> weights;
  for (size_t index = 0; const Tensor& tensor : tensors) {
    requireFitsHalf(model, nodes[index], tensor);
    auto release = [tensor, files = model.files](std::byte* /*bytes*/) {
      for (const MappedFile& file : files) file.evict();
    };
    weights[buffers[index++]] = Tensor(tensor.type(), {tensor.bytes().data(), std::move(release)});
  }
  return weights;
}

/// The buffer, and the later computed weights of the first step that reads it.
std::vector<int> computedWith(const Model& model, int buffer) {
  std::vector<int> buffers{buffer};
  const auto step = std::ranges::find_if(
      model.plan.steps, [&](const Step& reader) { return std::ranges::count(reader.buffers, buffer) > 0; });
  if (step == model.plan.steps.end()) return buffers;
  std::ranges::copy_if(step->buffers, std::back_inserter(buffers), [&](int other) {
    return other > buffer && model.plan.buffers[other].constant &&
           !weightUnder(model.rewritten, model.plan.buffers[other].node);
  });
  return buffers;
}

}  // namespace

Weight weightOf(const Model& model, int buffer) {
  if (std::optional<Weight> recipe = recipeOf(model, buffer)) return std::move(*recipe);
  return evaluateWeights(model, {&buffer, 1}).at(buffer);
}

std::function<Weight(int)> weightSourceOf(const Model& model) {
  return [&model, ready = std::map<int, Tensor>()](int buffer) mutable -> Weight {
    if (weightUnder(model.rewritten, model.plan.buffers.at(buffer).node)) return weightOf(model, buffer);
    if (!ready.contains(buffer)) ready = evaluateWeights(model, computedWith(model, buffer));
    return std::move(ready.extract(buffer).mapped());
  };
}

}  // namespace temper
