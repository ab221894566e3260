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

}  // namespace

Weight weightOf(const Model& model, int buffer) {
  const NodeId node = model.plan.buffers.at(buffer).node;
  const TensorType& type = model.rewritten.nodes[node].type;
  const Weight* stored = weightUnder(model.rewritten, node);
  if (const auto* seeded = std::get_if<SeededTensor>(stored))
    return SeededTensor{type, seeded->seed, seeded->low, seeded->high};
  if (const auto* deferred = std::get_if<DeferredTensor>(stored);
      deferred && deferred->makeRows && deferred->type == type)
    return *deferred;
  const Tensor tensor = evaluate(model.rewritten, {&node, 1})[0];
  requireUnchangedFiles(model);
  requireFitsHalf(model, node, tensor);
  auto release = [tensor, files = model.files](std::byte* /*bytes*/) {
    for (const MappedFile& file : files) file.evict();
  };
  return Tensor(tensor.type(), {tensor.bytes().data(), std::move(release)});
}

}  // namespace temper
