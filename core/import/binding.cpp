#include "core/import/binding.h"

#include <fmt/ranges.h>

#include "core/graph/builder.h"
#include "core/import/data_folder.h"
#include "core/import/messages.h"

namespace temper {
namespace {

using Build = std::function<Graph(const Binding&)>;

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

Binding bindingOf(const std::vector<DeclaredInput>& inputs, const DimensionValues& values) {
  Binding binding{inputs};
  for (const DeclaredInput& input : inputs) {
    if (!input.shape) throw InputError("input {} declares no shape. Give --data", inQuotes(input.name));
    TensorType type{input.dtype};
    for (const Extent& extent : *input.shape) {
      const auto* name = std::get_if<std::string>(&extent);
      type.shape.push_back(name ? values.at(*name) : std::get<int64_t>(extent));
    }
    binding.types.push_back(std::move(type));
  }
  return binding;
}

Model buildFromData(const std::vector<DeclaredInput>& declared, const DimensionValues& dims,
                    const std::filesystem::path& folder, const Build& build) {
  Binding binding;
  std::optional<std::string> defaulted;
  for (auto& [input, tensor] : readInputs(declared, folder, defaulted)) {
    binding.inputs.push_back(std::move(input));
    binding.data.push_back(std::move(tensor));
  }
  const std::vector<DeclaredInput>& inputs = binding.inputs;
  DimensionValues values;
  for (size_t i = 0; i < inputs.size(); ++i) {
    binding.types.push_back(binding.data[i].type());
    for (size_t axis = 0; inputs[i].shape && axis < inputs[i].shape->size(); ++axis) {
      const auto* name = std::get_if<std::string>(&(*inputs[i].shape)[axis]);
      if (name) values.emplace(*name, binding.types[i].shape[axis]);
    }
  }
  for (const auto& [name, value] : dims) {
    if (values.contains(name) && values.at(name) != value) {
      throw InputError("the dimension {} is {} in the data, not {}. Leave out --dim", inQuotes(name), values.at(name),
                       value);
    }
  }
  Model model{.graph = build(binding), .inputs = binding.data};
  if (defaulted) refuseStrayTensors(model.graph, folder, *defaulted);
  for (const std::string& name : dimensionNames(inputs)) model.dimensions.push_back({name, values.at(name)});
  return model;
}

Model buildFromGuesses(const std::vector<DeclaredInput>& inputs, const DimensionValues& dims, const Build& build) {
  std::optional<std::string> firstError;
  for (const DimensionValues& values : guessDimensions(inputs, dims)) {
    Model model;
    std::vector<std::string> shown;
    for (const std::string& name : dimensionNames(inputs)) {
      model.dimensions.push_back({name, values.at(name), !dims.contains(name)});
      shown.push_back(fmt::format("{}={}", name, values.at(name)));
    }
    try {
      model.graph = build(bindingOf(inputs, values));
      return model;
    } catch (const ModelError&) {
      throw;
    } catch (const InputError& error) {
      if (shown.empty()) throw;
      if (!firstError) firstError = fmt::format("{} (with {}). Check --dim", error.what(), fmt::join(shown, ", "));
    }
  }
  throw InputError("{}", firstError.value());
}

}  // namespace

Model bindAndBuild(const std::vector<DeclaredInput>& inputs, const DimensionValues& dims,
                   const std::optional<std::filesystem::path>& data, const Build& build) {
  std::vector<DeclaredInput> taken = inputs;
  if (!data) std::erase_if(taken, [](const DeclaredInput& input) { return input.absent == Absent::Omitted; });
  checkGiven(dimensionNames(taken), dims);
  return data ? buildFromData(taken, dims, *data, build) : buildFromGuesses(taken, dims, build);
}

}  // namespace temper
