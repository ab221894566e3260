#include "core/graph/arithmetic.h"
#include "core/graph/ranged.h"
#include "core/import/binding.h"
#include "core/import/messages.h"

namespace temper {
namespace {

/// The last token's row of some logits. It is picked before the head's matmul, which then does one row's work.
Value lastRowOf(Value x, const Size& tokens, int depth = 0) {
  constexpr int kMostSteps = 8;
  if (x.rank() < 2 || x.extent(-2) != tokens.highest()) throw InputError("its logits do not have a row for each token");
  if (!x.isRanged(-2)) return slice(x, -2, x.extent(-2) - 1, 1);
  Builder& builder = x.builder();
  const Node node = builder.graph().nodes[x.id()];
  std::vector<Value> operands;
  for (const NodeId operand : node.operands) operands.emplace_back(builder, operand);
  TensorType row = node.type;
  row.shape[x.rank() - 2] = 1;
  if (isReshape(builder.graph(), x.id()) && operands[0].rank() >= 2 && operands[0].size(-2) == tokens &&
      operands[0].extent(-1) == x.extent(-1)) {
    return reshape(lastRowOf(operands[0], tokens, depth), row.shape);
  }
  if (std::holds_alternative<op::Elementwise>(node.op) && depth < kMostSteps) {
    for (Value& operand : operands) operand = lastRowOf(operand, tokens, depth + 1);
    return builder.add(node.op, operands, row);
  }
  if (!std::holds_alternative<op::MatMul>(node.op)) return sliceOf(x, -2, tokens - 1, 1);
  operands[0] = sliceOf(operands[0], -2, tokens - 1, 1);
  return builder.add(node.op, operands, row);
}

}  // namespace

BoundInputs::BoundInputs(Builder& builder, const Binding& binding) : builder_(builder), binding_(binding) {
  for (const SizeRange& range : binding.ranges) {
    builder.setOrigin({"Input", range.name});
    builder.ranges().declare(range, builder.input(range.name, {DType::I64, {}}));
  }
  for (const DeclaredInput& input : binding.inputs) {
    const size_t index = values_.size();
    builder.setOrigin({"Input", input.name});
    const auto make = [&] {
      if (binding.cache && isCache(input)) return cacheFor(input, binding.types[index]);
      if (binding.cache && binding.cache->generates) return impliedValueOf(input);
      Value value = builder.input(input.name, binding.types[index]);
      for (int64_t axis = 0; !binding.sizes.empty() && axis < value.rank(); ++axis)
        value = trimmed(value, axis, binding.sizes[index][axis]);
      return value;
    };
    values_.push_back(within([&] { return "input " + inQuotes(input.name); }, make));
  }
}

Value BoundInputs::cacheFor(const DeclaredInput& input, TensorType type) {
  const CacheBinding& cache = binding_.cache.value();
  if (type.shape.size() != 4) throw InputError("only a cache of [batch, heads, tokens, width] can be kept in place");
  type.shape[2] = input.window > 0 ? std::min(input.window + cache.chunk, cache.capacity) : cache.capacity;
  const Value state = builder_.add(op::Input{}, {}, type);
  states_.push_back({input.name, state.id()});
  return cachedPart(state, 2, lesserOf(cache.past, type.shape[2]));
}

Value BoundInputs::impliedValueOf(const DeclaredInput& input) {
  const CacheBinding& cache = binding_.cache.value();
  const auto positions = [&] {
    return cast(counting(builder_, cache.step) + builder_.ranges().valueOf(cache.past), input.dtype);
  };
  if (input.name == "input_ids")
    return cast(trimmed(builder_.input(input.name, {DType::I64, {1, cache.step.highest()}}), 1, cache.step),
                input.dtype);
  if (input.name == "attention_mask") return broadcastTo(builder_.scalar(input.dtype, 1), {1, cache.past + cache.step});
  if (input.name == "position_ids") return unsqueeze(positions(), {0});
  if (input.name == "cache_position") return positions();
  if (input.name == kCacheBranch)
    return full(builder_, {input.dtype, Shape(input.shape.value().size(), 1)}, cache.past != 0);
  throw ModelError("generation gives a model its tokens, their mask and positions, and its cache, but nothing else");
}

std::vector<NamedValue> BoundInputs::settleStates(std::vector<NamedValue> outputs) {
  const auto isPresent = [](const NamedValue& output) {
    return lowerCase(output.name).find("present") != std::string::npos;
  };
  const auto presents = std::ranges::stable_partition(outputs, std::not_fn(isPresent));
  if (presents.size() != states_.size())
    throw ModelError("the model has {} inputs for its cache, but {} outputs named \"present\"", states_.size(),
                     presents.size());
  for (size_t index = 0; State & state : states_) {
    const NamedValue& output = presents[static_cast<ptrdiff_t>(index++)];
    const Value present(builder_, output.node);
    std::optional<Value> after = builder_.ranges().cacheOf(present);
    if (!after && binding_.cache.value().past == 0)
      after = updated({builder_, state.before}, present, 2, builder_.ranges().valueOf(0));
    if (!after)
      throw ModelError("output {} is not its past with the new tokens appended, so it cannot be kept in place",
                       inQuotes(output.name));
    state.after = after->id();
  }
  outputs.erase(presents.begin(), presents.end());
  return outputs;
}

Graph BoundInputs::finish() {
  std::vector<NamedValue> outputs = builder_.graph().outputs;
  if (binding_.cache) outputs = settleStates(std::move(outputs));
  if (binding_.cache && binding_.cache->generates) {
    const auto logits = std::ranges::find(outputs, "logits", &NamedValue::name);
    if (logits == outputs.end())
      throw ModelError("generation needs an output named \"logits\", and the model has none");
    builder_.setOrigin(Origin(builder_.graph().origins[builder_.graph().nodes[logits->node].origin]));
    const Value last = lastRowOf({builder_, logits->node}, binding_.cache->step);
    outputs = {{"logits", cast(reshape(last, {last.extent(-1)}), DType::F32).id()}};
  }
  for (NamedValue& output : outputs) {
    Value value(builder_, output.node);
    if (!value.isRanged()) continue;
    for (int64_t axis = 0; axis < value.rank(); ++axis) value = compacted(value, axis);
    output = {output.name, value.id(), value.sizes()};
    if (std::ranges::any_of(output.sizes, dependsOnData))
      throw Unprovable("the shape of output {} depends on the data", inQuotes(output.name));
  }
  std::map<NodeId, Sizes> inputSizes;
  for (const Value value : values_) {
    NodeId id = value.id();
    while (!builder_.graph().nodes[id].operands.empty()) id = builder_.graph().nodes[id].operands[0];
    if (value.isRanged()) inputSizes[id] = value.sizes();
  }
  Graph graph = builder_.finish();
  for (NamedValue& input : graph.inputs) input.sizes = inputSizes[input.node];
  graph.outputs = std::move(outputs);
  graph.states = std::move(states_);
  return graph;
}

}  // namespace temper
