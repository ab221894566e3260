#include "core/import/entries.h"

#include <fmt/ranges.h>

#include <bit>
#include <set>

#include "core/graph/lookups.h"
#include "core/graph/ranged.h"
#include "core/import/messages.h"

namespace temper {
namespace {

constexpr size_t kMostRanges = 3;
/// Long enough to hide the reading of the weights, and short enough that few masked scores are computed.
constexpr int64_t kUsualChunk = 128;

std::string textOf(const SizeRange& range) {
  if (range.lowest == range.highest) return fmt::format("{}={}", range.name, range.lowest);
  return fmt::format("{}={}..{}", range.name, range.lowest, range.highest);
}

/// The parts of a range that each get schedules of their own, the largest first. 1 is always apart, since it
/// broadcasts.
std::vector<SizeRange> partsOf(const SizeRange& range) {
  constexpr int64_t kRatio = 4;
  constexpr int64_t kSmallestPart = 24;
  constexpr size_t kMostParts = 3;
  std::vector<SizeRange> parts{range};
  const auto cutAt = [&](int64_t highest) {
    parts.back().lowest = highest + 1;
    parts.push_back({range.name, range.lowest, highest});
  };
  while (parts.size() < kMostParts && parts.back().highest / kRatio >= std::max(range.lowest, kSmallestPart))
    cutAt(parts.back().highest / kRatio);
  if (range.lowest == 1 && range.highest > 1) cutAt(1);
  return parts;
}

void addEntry(Graph& whole, Graph part, std::string name, std::vector<SizeRange> ranges) {
  const auto firstNode = static_cast<NodeId>(whole.nodes.size());
  for (Node& node : part.nodes) {
    node.origin += static_cast<int>(whole.origins.size());
    for (NodeId& operand : node.operands) operand += firstNode;
  }
  renumberPorts(part, [firstNode](NodeId id) { return id + firstNode; });
  const auto append = [](auto& all, auto& more) {
    all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
    return Stretch{all.size() - more.size(), more.size()};
  };
  append(whole.nodes, part.nodes);
  append(whole.origins, part.origins);
  whole.fixedInputs.merge(part.fixedInputs);
  whole.entries.push_back({std::move(name), std::move(ranges), append(whole.inputs, part.inputs),
                           append(whole.outputs, part.outputs), append(whole.states, part.states)});
}

/// A node that fails here is right at some fixed size, so the user is told which range it fails in.
Graph buildProved(const BuildGraph& build, const Binding& binding, const std::string& name) try {
  return build(binding);
} catch (const Unprovable& error) {
  throw Unprovable("{}, so Temper cannot prove the model right for {}. Give fixed sizes, or a narrower range",
                   error.what(), name);
}

/// The dimension along which a decoder's new tokens lie, or their fixed number.
Extent stepExtentOf(const std::vector<DeclaredInput>& inputs) {
  const auto ids = std::ranges::find(inputs, "input_ids", &DeclaredInput::name);
  if (ids == inputs.end() || !ids->shape || ids->shape->size() != 2 || std::ranges::none_of(inputs, isCache)) {
    throw ModelError(
        "generation needs a decoder: a language model's checkpoint, a GGUF file, or an ONNX export with \"input_ids\" "
        "and past and present tensors");
  }
  return ids->shape->back();
}

Graph generatorGraph(Binding binding, const DimensionRequest& request, int64_t capacity, int64_t chunk, bool chosen,
                     const BuildGraph& build) {
  const int64_t context = request.context.value();
  Graph graph;
  const auto add = [&](const std::string& name, const SizeRange& step, int64_t mostPast) {
    binding.ranges = {step, {kPastDimension, 0, mostPast}};
    binding.cache = {Size(binding.ranges[1]), Size(step), capacity, chunk, true, context};
    if (request.shortContext && *request.shortContext < context)
      binding.cache->length = Size(binding.ranges.emplace_back(kLengthDimension, *request.shortContext, context));
    addEntry(graph, buildProved(build, binding, name), name, binding.ranges);
  };
  // The branch of a merged decoder that reads a cache may have been traced with one token, and so without a mask.
  if (std::ranges::count(binding.inputs, kCacheBranch, &DeclaredInput::name) > 0) {
    if (chunk > 1) add("prefill", {kSequenceDimension, 2, chosen ? chunk : context}, 0);
  } else if (chunk > 1) {
    add("prefill", {kSequenceDimension, 2, chunk}, capacity - chunk);
  }
  add("decode", {kSequenceDimension, 1, 1}, context - 1);
  std::vector<Tensor> inputs;
  for (const Entry& entry : graph.entries) {
    for (const SizeRange& range : entry.ranges)
      inputs.push_back(Tensor::fromIntegers({DType::I64, {}}, {&range.highest, 1}));
    inputs.emplace_back(graph.nodes[graph.inputs[inputs.size()].node].type);
  }
  try {
    checkLookups(graph, inputs);
  } catch (const InputError&) {
    throw InputError("a context of {} tokens is longer than the model's table of positions", context);
  }
  return graph;
}

}  // namespace

Graph buildRanged(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                  const DimensionValues& values, const BuildGraph& build) {
  if (request.lowest.size() > kMostRanges) throw ModelError("at most {} dimensions may have a range", kMostRanges);
  std::vector<std::vector<SizeRange>> combinations(1);
  for (const std::string& name : dimensionNames(inputs)) {
    if (!request.lowest.contains(name)) continue;
    if (request.lowest.at(name) < 1) throw ModelError("the range of {} must start at 1 or more", inQuotes(name));
    std::vector<std::vector<SizeRange>> longer;
    for (const std::vector<SizeRange>& start : combinations) {
      for (const SizeRange& part : partsOf({name, request.lowest.at(name), values.at(name)}))
        longer.emplace_back(start).push_back(part);
    }
    combinations = std::move(longer);
  }
  Graph graph;
  for (const std::vector<SizeRange>& ranges : combinations) {
    const std::map<std::string, Size> sizes = sizesOfDimensions(inputs, request.values, values, ranges);
    Binding binding = bindingOf(inputs, values);
    binding.ranges = ranges;
    for (const DeclaredInput& input : inputs) {
      Sizes& own = binding.sizes.emplace_back();
      for (const Extent& extent : input.shape.value()) {
        const auto* name = std::get_if<std::string>(&extent);
        own.push_back(name ? sizes.at(*name) : Size(std::get<int64_t>(extent)));
      }
      binding.types[binding.sizes.size() - 1].shape = boundsOf(own);
    }
    std::vector<std::string> texts;
    for (const SizeRange& range : ranges) texts.push_back(textOf(range));
    const std::string name = fmt::to_string(fmt::join(texts, " "));
    addEntry(graph, buildProved(build, binding, name), name, ranges);
  }
  return graph;
}

Model buildGenerator(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                     const BuildGraph& build) {
  const Extent step = stepExtentOf(inputs);
  const auto* stepName = std::get_if<std::string>(&step);
  if (!stepName && step != Extent(1)) throw ModelError("generation needs a model that takes one token at a time");
  const int64_t context = request.context.value();
  if (context < kShortestContext || context > INT32_MAX)
    throw ModelError("a context has from {} to {} tokens, not {}", kShortestContext, INT32_MAX, context);
  const std::optional<int64_t> asked =
      stepName && request.values.contains(*stepName) && !request.chunk ? request.values.at(*stepName) : request.chunk;
  const bool chosen = asked.has_value();
  const int64_t wanted = stepName ? std::max<int64_t>(asked.value_or(kUsualChunk), 1) : 1;
  const int64_t chunk = std::min<int64_t>(wanted, static_cast<int64_t>(std::bit_floor<uint64_t>(context / 2)));
  Model model{.dimensions = {{kContextDimension, context}}};
  for (const auto& [name, value] : request.values) model.dimensions.push_back({name, value});
  if (request.chunk) model.dimensions.push_back({kChunkDimension, *request.chunk});
  std::set<Shape> triedCaches;
  std::exception_ptr firstError;
  for (const DimensionValues& values : guessDimensions(inputs, request.values)) {
    const Binding binding = bindingOf(inputs, values);
    Shape cache = binding.types[std::ranges::find_if(inputs, isCache) - inputs.begin()].shape;
    if (cache.empty() || cache[0] != 1) throw ModelError("generation is for a batch of 1");
    if (cache.size() > 2) cache[2] = 0;
    if (!triedCaches.insert(cache).second) continue;
    // With room for whole chunks, a prompt never ends in single tokens. A table of positions may not allow that.
    for (const int64_t capacity : std::set<int64_t, std::greater<>>{roundUp(context, chunk), context}) {
      try {
        model.graph = generatorGraph(binding, request, capacity, chunk, chosen, build);
        return model;
      } catch (const InputError&) {
        if (triedCaches.size() == 1) firstError = std::current_exception();
      }
    }
  }
  std::rethrow_exception(firstError);
}

}  // namespace temper
