#include "core/import/binding.h"

#include <fmt/ranges.h>

#include "core/graph/builder.h"
#include "core/import/data_folder.h"
#include "core/import/entries.h"
#include "core/import/messages.h"
#include "core/import/size_probe.h"

namespace temper {
namespace {

void checkGiven(const std::vector<std::string>& names, const DimensionValues& dims) {
  for (const auto& [name, value] : dims) {
    if (std::ranges::count(names, name) == 0) {
      std::vector<std::string> known;
      std::ranges::transform(names, std::back_inserter(known), inQuotes);
      throw InputError("the model has no dimension {}. {}", inQuotes(name),
                       names.empty() ? "All its shapes are fixed" : fmt::format("It has {}", fmt::join(known, ", ")));
    }
    if (value < 0 || value > kMaxElements) {
      throw InputError("the dimension {} must be from 0 to {}, not {}", inQuotes(name), kMaxElements, value);
    }
  }
}

std::vector<Dimension> dimensionsOf(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                                    const DimensionValues& values, bool guessed) {
  std::vector<Dimension> dimensions;
  for (const std::string& name : dimensionNames(inputs)) {
    const bool given = request.values.contains(name);
    // One that follows a range has no value of its own.
    if (!given && std::ranges::any_of(request.lowest, [&](const auto& ranged) {
          const SizeRange range{ranged.first, ranged.second, values.at(ranged.first)};
          return !sizesOfDimensions(inputs, request.values, values, {&range, 1}).at(name).known();
        })) {
      continue;
    }
    dimensions.push_back({name, values.at(name), guessed && !given});
    if (request.lowest.contains(name)) {
      Dimension& ranged = dimensions.back();
      ranged.lowest = request.lowest.at(name);
      const auto has = [&](const DeclaredInput& input) {
        return std::ranges::count(input.shape.value(), Extent(name)) > 0;
      };
      const auto input = std::ranges::find_if(inputs, has);
      ranged.axis = {input - inputs.begin(),
                     std::ranges::find(input->shape.value(), Extent(name)) - input->shape.value().begin()};
    }
  }
  return dimensions;
}

/// With no data to fill it, a checkpoint's cache is a State, as it is in generation.
Binding withCacheInPlace(Binding binding, const DimensionValues& values) {
  if (std::ranges::none_of(binding.inputs, &DeclaredInput::inPlace)) return binding;
  const int64_t past = values.at(kPastDimension);
  const int64_t step = values.at(kSequenceDimension);
  if (binding.types.at(1).shape.back() != past + step) throw ModelError("\"total\" must be \"past\" plus \"sequence\"");
  binding.cache = {past, step, past + step, step};
  return binding;
}

Model buildFromData(const std::vector<DeclaredInput>& declared, const DimensionRequest& request,
                    const std::optional<std::filesystem::path>& folder, const BuildGraph& build) {
  const BoundTensors bound = folder ? readInputs(declared, *folder) : bindTensors(declared, request.inputs);
  Binding binding{.data = bound.tensors};
  for (const DeclaredInput* input : bound.declared) binding.inputs.push_back(*input);
  const std::vector<DeclaredInput>& inputs = binding.inputs;
  DimensionValues values;
  for (size_t i = 0; i < inputs.size(); ++i) {
    binding.types.push_back(binding.data[i].type());
    for (size_t axis = 0; inputs[i].shape && axis < inputs[i].shape->size(); ++axis) {
      const auto* name = std::get_if<std::string>(&(*inputs[i].shape)[axis]);
      if (name) values.emplace(*name, binding.types[i].shape[axis]);
    }
  }
  for (const auto& [name, value] : request.values) {
    const Dimension asked{name, value, false,
                          request.lowest.contains(name) ? std::optional(request.lowest.at(name)) : std::nullopt};
    if (values.contains(name) && (values.at(name) > value || values.at(name) < asked.lowest.value_or(value))) {
      throw InputError("the dimension {} is {} in the data, not {}. Take it out of --dim", inQuotes(name),
                       values.at(name), asked.text());
    }
  }
  Model model;
  if (request.lowest.empty()) {
    model = {.graph = build(binding), .inputs = binding.data};
  } else {
    // What follows a range is moved to its end with it.
    DimensionValues fixed = request.values;
    std::vector<SizeRange> ranges;
    for (const auto& [name, lowest] : request.lowest) ranges.push_back({name, lowest, request.values.at(name)});
    for (const auto& [name, size] : sizesOfDimensions(inputs, request.values, values, ranges))
      fixed[name] = size.highest();
    values = fixed;
    model = {.graph = buildRanged(inputs, request, values, build)};
  }
  if (folder && bound.defaulted) refuseStrayTensors(model.graph, *folder, *bound.defaulted);
  model.dimensions = dimensionsOf(inputs, request, values, false);
  return model;
}

Model buildFromGuesses(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                       const BuildGraph& build) {
  std::optional<std::string> firstError;
  for (const DimensionValues& values : guessDimensions(inputs, request.values)) {
    Model model{.dimensions = dimensionsOf(inputs, request, values, true)};
    std::vector<std::string> shown;
    for (const Dimension& dimension : model.dimensions)
      shown.push_back(fmt::format("{}={}", dimension.name, dimension.text()));
    try {
      model.graph = request.lowest.empty() ? build(withCacheInPlace(bindingOf(inputs, values), values))
                                           : buildRanged(inputs, request, values, build);
      return model;
    } catch (const ModelError&) {
      throw;
    } catch (const InputError& error) {
      if (shown.empty()) throw;
      if (!firstError) firstError = fmt::format("{} (with {})", error.what(), fmt::join(shown, ", "));
    }
  }
  const std::string taken = sizesTaken(inputs, request.values, [&](const DimensionValues& values) {
    try {
      build(withCacheInPlace(bindingOf(inputs, values), values));
      return true;
    } catch (const InputError&) {
      return false;
    }
  });
  throw InputError("{}. {}Check --dim", firstError.value(), taken.empty() ? "" : taken + ". ");
}

}  // namespace

Binding bindingOf(const std::vector<DeclaredInput>& inputs, const DimensionValues& values) {
  Binding binding{inputs};
  for (const DeclaredInput& input : inputs) {
    if (!input.shape) throw DataNeeded("input {} declares no shape. Give --data", inQuotes(input.name));
    TensorType type{input.dtype};
    for (const Extent& extent : *input.shape) {
      const auto* name = std::get_if<std::string>(&extent);
      type.shape.push_back(name ? values.at(*name) : std::get<int64_t>(extent));
    }
    binding.types.push_back(std::move(type));
  }
  return binding;
}

Model bindAndBuild(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                   const std::optional<std::filesystem::path>& data, const BuildGraph& build) {
  const std::vector<std::string> names = dimensionNames(inputs);
  DimensionRequest own = request;
  const auto take = [&](const std::string& name) -> std::optional<int64_t> {
    if (!own.values.contains(name)) return {};
    own.lowest.erase(name);
    return own.values.extract(name).mapped();
  };
  const auto option = [&](const char* name) { return std::ranges::count(names, name) > 0 ? std::nullopt : take(name); };
  const std::optional<int64_t> cacheBits = option(kCacheBitsDimension);
  if (cacheBits.value_or(16) != 16 && cacheBits != 32)
    throw InputError("a cache has 16 or 32 bits, not {}", *cacheBits);
  own.context = option(kContextDimension);
  const std::optional<std::string> past = pastDimensionOf(inputs);
  if (past && own.lowest.contains(*past)) own.context = own.context.value_or(own.values.at(*past) + 1);
  if (past && own.context) take(*past);
  own.chunk = option(kChunkDimension);
  if (own.chunk && !own.context) throw InputError("a chunk is a part of a prefill. Give --context too");

  std::vector<DeclaredInput> taken = inputs;
  const bool hasData = data || !own.inputs.empty();
  if (!hasData || own.context)
    std::erase_if(taken, [](const DeclaredInput& input) { return input.absent == Absent::Omitted; });
  checkGiven(dimensionNames(taken), own.values);
  Model model = own.context ? buildGenerator(taken, own, build)
                : hasData   ? buildFromData(taken, own, data, build)
                            : buildFromGuesses(taken, own, build);
  if (cacheBits && model.graph.states.empty()) throw InputError("the model has no KV cache here. Give --context too");
  model.decoder = std::ranges::any_of(inputs, isCache);
  model.declared = inputs;
  if (cacheBits) model.dimensions.push_back({kCacheBitsDimension, *cacheBits});
  return model;
}

}  // namespace temper
