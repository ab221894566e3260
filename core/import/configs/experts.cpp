#include "core/import/configs/experts.h"

#include "core/graph/ranged.h"
#include "core/graph/selection.h"
#include "core/import/block_weights.h"

namespace temper {
namespace {

/// The experts' gate, up and down projections, each as [experts, outputs, inputs].
std::array<Value, 3> expertWeights(const Module& experts, const ExpertOptions& options, int64_t hidden) {
  const Shape up{options.experts, options.inner, hidden};
  const Shape down{options.experts, hidden, options.inner};
  if (experts.isStored("gate_up_proj")) {
    const std::vector<Value> both = split(experts.parameter("gate_up_proj", {up[0], 2 * up[1], hidden}, 0), 1, 2);
    return {both[0], both[1], experts.parameter("down_proj", down, 0)};
  }
  const bool numbered = (experts / 0 / "w1").isStored("weight");
  return {experts.stacked(numbered ? "w1" : "gate_proj", up), experts.stacked(numbered ? "w3" : "up_proj", up),
          experts.stacked(numbered ? "w2" : "down_proj", down)};
}

/// Which tokens each expert gets.
struct Routing {
  Value tokens;  ///< [experts, capacity]. Only as many are in use as each expert has.
  Value slots;   ///< For each choice of each token, its place in `tokens`.
};

Routing routingOf(Value choices, int64_t experts) {
  Builder& builder = choices.builder();
  const Value none = builder.scalar(DType::I64, -1);
  const Value rows = reshape(withPadding(withPadding(choices, 1, none), 0, none), {-1, choices.extent(-1)});
  const Value sent = apply(ScalarOp::Equal, rows, unsqueeze(builder.iota(experts), {1, 2}));
  const Value totals = cumulative(ScalarOp::Add, reduce(ScalarOp::Add, cast(sent, DType::I32), {-1}, false));
  const Value counts = cast(squeeze(slice(totals, 1, rows.extent(0) - 1, 1), {1}), DType::I64);
  // An axis of one element could not be ragged.
  const int64_t capacity = std::max<int64_t>(rows.extent(0), 2);
  Value tokens = positionsCounted(totals, capacity);
  if (experts > 1)
    tokens = builder.add(op::Trim{{1, capacity}, Digit{capacity, experts}}, {tokens, counts}, tokens.type());
  const Value expert = apply(ScalarOp::Max, rows, 0);
  const Value rank = cast(takeAlong(transpose(totals, {1, 0}), expert, 1), DType::I64) - 1;
  const Value slots = reshape(expert * static_cast<double>(capacity) + rank, choices.shape());
  return {tokens, builder.ranges().withRegion(slots, builder.ranges().regionOf(choices.id()))};
}

}  // namespace

Value mixtureOfExperts(const Module& layer, Value x, const ExpertOptions& options) {
  if (options.chosen > options.experts)
    throw InputError("\"num_experts_per_tok\" is {}, but there are only {} experts", options.chosen, options.experts);
  const int64_t hidden = x.extent(-1);
  const Module block = layer / ((layer / "block_sparse_moe.gate").isStored("weight") ? "block_sparse_moe" : "mlp");
  const Value probabilities = softmax((block / "gate").linear(x, options.experts, false, kRouterOrigin));
  const Value choices = topPositions(probabilities, options.chosen, true);
  Value weights = takeAlong(probabilities, choices, -1);
  if (options.normalises) weights = weights / reduce(ScalarOp::Add, weights, {-1});
  const Routing routing = routingOf(choices, options.experts);

  (block / "experts").begin("Experts");
  const auto [gate, up, down] = expertWeights(block / "experts", options, hidden);
  const auto project = [](Value rows, Value weight) {
    return matmul(rows, transpose(weight, {0, 2, 1}), roundingFor(weight));
  };
  const Value gathered = take(reshape(untrimmed(untrimmed(x, 0), 1), {-1, hidden}), routing.tokens, 0);
  const Value gated = options.activation(project(gathered, gate));
  const Value results = reshape(project(gated * project(gathered, up), down), {-1, hidden});
  std::optional<Value> sum;
  for (int64_t choice = 0; choice < options.chosen; ++choice) {
    const Value own = take(results, squeeze(slice(routing.slots, -1, choice, 1), {-1}), 0);
    const Value weighted = own * slice(weights, -1, choice, 1);
    sum = sum ? *sum + weighted : weighted;
  }
  return sum.value();
}

}  // namespace temper
