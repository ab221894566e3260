#include "core/import/onnx/import.h"

#include <utility>
#include "core/graph/builder.h"
#include "core/import/binding.h"
#include "core/import/messages.h"
#include "core/import/onnx/reader.h"
#include "core/import/onnx/support_check.h"
#include "core/import/onnx/translate.h"

namespace temper {
namespace {

/// Takes the values that name a switch out of `dims`.
std::map<std::string, Tensor> takeSwitches(const std::vector<DeclaredInput>& inputs, DimensionValues& dims) {
  std::map<std::string, Tensor> switches;
  for (const DeclaredInput& input : inputs) {
    if (!isSwitch(input) || !dims.contains(input.name)) continue;
    const int64_t value = dims.extract(input.name).mapped();
    switches[input.name] = Tensor::fromIntegers({input.dtype, Shape(input.shape->size(), 1)}, {&value, 1});
  }
  return switches;
}

void checkSwitches(const std::vector<DeclaredInput>& inputs, const std::map<std::string, Tensor>& switches,
                   const std::vector<Tensor>& data) {
  for (size_t i = 0; i < data.size(); ++i) {
    const auto given = switches.find(inputs[i].name);
    if (given == switches.end() || given->second.integers() == data[i].integers()) continue;
    throw InputError("input {} is {} in the data, not {}. Take it out of --dim", inQuotes(given->first),
                     data[i].integers()[0], given->second.integers()[0]);
  }
}

/// Fixes the inputs that turn out to decide a shape at their values in the data.
Graph translateWithData(const OnnxModel& onnx, const Binding& binding, std::map<std::string, Tensor> fixed) {
  Forms forms;
  while (true) {
    try {
      return translate(onnx, binding, fixed, forms);
    } catch (const Unprovable&) {
      // With fixed shapes, only a NonZero can have led here.
      if (!binding.ranges.empty() || !std::exchange(forms.countsAtRunTime, false)) throw;
    } catch (const InputsNeeded& needed) {
      const size_t before = fixed.size();
      for (size_t i = 0; i < binding.data.size(); ++i) {
        const std::string& name = binding.inputs[i].name;
        if (std::ranges::count(needed.names(), name) > 0) fixed[name] = binding.data[i];
      }
      if (fixed.size() == before) throw;
    }
  }
}

}  // namespace

Model importOnnx(const std::filesystem::path& path, const MappedFile& file, const DimensionRequest& request,
                 const std::optional<std::filesystem::path>& data) {
  const OnnxModel onnx = readOnnx(path, file);
  checkSupport(onnx);
  DimensionRequest extents = request;
  const std::map<std::string, Tensor> switches = takeSwitches(onnx.inputs, extents.values);
  for (const auto& [name, value] : switches) {
    if (extents.lowest.contains(name)) throw InputError("{} is an input, and cannot have a range", inQuotes(name));
  }
  std::vector<DeclaredInput> inputs = onnx.inputs;
  for (DeclaredInput& input : inputs) {
    if (switches.contains(input.name)) input.absent = Absent::Refused;
  }
  Model model = bindAndBuild(inputs, extents, data, [&](const Binding& binding) {
    checkSwitches(binding.inputs, switches, binding.data);
    return translateWithData(onnx, binding, switches);
  });
  // As dimensions they are stored, shown and given again.
  for (const DeclaredInput& input : inputs) {
    const auto fixed = model.graph.fixedInputs.find(input.name);
    if (fixed != model.graph.fixedInputs.end() && isSwitch(input))
      model.dimensions.push_back({input.name, fixed->second.integers().front()});
  }
  model.files = onnx.files;
  for (const MappedFile& mapped : model.files) mapped.evict();
  return model;
}

}  // namespace temper
