#include "backends/export/interface.h"

#include <fmt/ranges.h>

#include <ranges>
#include <set>
#include <utility>

#include "backends/export/entries.h"
#include "core/import/messages.h"
#include "core/kernel/text.h"
#include "core/tuning/entry_calls.h"

namespace temper::exported {
namespace {

/// A 16-bit float is passed as its bits.
std::string_view cTypeOf(DType type) {
  constexpr std::array kNames{"float",   "double",   "uint16_t", "uint16_t", "int8_t",  "uint8_t",
                              "int16_t", "uint16_t", "int32_t",  "uint32_t", "int64_t", "uint8_t"};
  return isBlocks(type) ? "uint8_t" : kNames.at(static_cast<size_t>(type));
}

/// Such as "33 * row + inner". Axes that share a role are numbered.
std::string indexOf(const Kernel& kernel, const Layout& layout) {
  constexpr std::array kRoles{"batch", "row", "column", "inner", "depth"};
  std::multimap<int64_t, std::string, std::greater<>> terms;
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    const Role role = kernel.axes[axis].role;
    const int64_t stride = layout.strides[axis];
    if (stride == 0) continue;
    terms.emplace(stride, fmt::format("{}{}{}", stride == 1 ? "" : fmt::format("{} * ", stride),
                                      kRoles.at(static_cast<size_t>(role)),
                                      axesWith(kernel, role).count() > 1 ? fmt::to_string(axis) : ""));
  }
  if (layout.offset != 0 || terms.empty()) terms.emplace(0, fmt::to_string(layout.offset));
  return fmt::to_string(fmt::join(std::views::values(terms), " + "));
}

std::string shapeTextOf(const TensorType& type, const Sizes& sizes) {
  if (sizes.empty()) return textOf(type);
  std::vector<std::string> texts;
  for (const Size& size : sizes)
    texts.push_back(expressionOf(size, [](const std::string& name) { return "size_" + wordOf(name); }));
  return fmt::format("{}[{}]", nameOf(type.dtype), fmt::join(texts, ", "));
}

/// A buffer's type. One kernel's arrays are flat, so it also says where their elements lie.
std::string remarkOn(const ExportBundle& bundle, int buffer, const TensorType& type, const Sizes& sizes = {}) {
  if (!bundle.repackable) return shapeTextOf(type, sizes);
  const Kernel& kernel = bundle.plan.kernels.front().kernel;
  std::set<std::string> indexes;
  for (const Term& term : kernel.terms) {
    if (term.kind != Term::Kind::Load || term.argument != buffer) continue;
    indexes.insert(indexOf(kernel, term.layout) +
                   (term.operands.empty() ? "" : fmt::format(" + {} * index", term.indexStride)));
  }
  if (indexes.empty()) indexes.insert(indexOf(kernel, kernel.store));
  return fmt::format("{}, at [{}]", textOf(type), fmt::join(indexes, "] and ["));
}

/// Where each buffer lies during a forward pass.
class Places {
public:
  Places(Plan plan, const WeightLayout& weights) : plan_(std::move(plan)), weights_(weights) {
    int number = 0;
    // An entry's arrays have padding, so they are copied.
    for (const Parameter& parameter : plan_.entries.empty() ? parametersOf(plan_) : std::vector<Parameter>()) {
      Buffer& buffer = plan_.buffers[parameter.port.buffer];
      // Whatever is marked as constant gets no room in the arena.
      if (!std::exchange(buffer.constant, true)) owners_[parameter.port.buffer] = number;
      ++number;
    }
    planBuffers(plan_);
  }

  int64_t arenaBytes() const { return plan_.arenaBytes; }
  bool isOwnedBy(int buffer, int parameter) const {
    return owners_.contains(buffer) && owners_.at(buffer) == parameter;
  }

  std::string of(int buffer, int form) const {
    if (owners_.contains(buffer)) return fmt::format("{{Arrays + {}, 0}}", owners_.at(buffer));
    return plan_.buffers[buffer].constant ? fmt::format("{{Weights, {}}}", weights_.formsOf(buffer).at(form))
                                          : fmt::format("{{Arena, {}}}", plan_.buffers[buffer].offset);
  }

private:
  Plan plan_;
  const WeightLayout& weights_;
  std::map<int, int> owners_;  ///< By buffer, the parameter that is its memory.
};

Fields passOf(const ExportBundle& bundle, const WeightLayout& weights) {
  const Plan& plan = bundle.plan;
  const Places places(plan, weights);
  std::string steps;
  size_t mostArguments = 1;
  for (const Step& step : plan.steps) {
    std::vector<std::string> arguments;
    for (const int buffer : step.buffers)
      arguments.push_back(places.of(buffer, weights.formOf(step, static_cast<int>(arguments.size()))));
    mostArguments = std::max(mostArguments, arguments.size());
    steps += fmt::format("    {{{}_{}_run, {}, {{{}}}}},\n", prefixOf(bundle), plan.kernels[step.kernel].name,
                         arguments.size(), fmt::join(arguments, ", "));
  }
  Fields fields{{"steps", steps},
                {"step_count", fmt::to_string(plan.steps.size())},
                {"most_arguments", fmt::to_string(mostArguments)},
                {"arena_bytes", fmt::to_string(places.arenaBytes())},
                {"weight_bytes", fmt::to_string(weights.bytes())}};
  const auto placeOf = [&](int buffer) { return places.of(buffer, WeightLayout::kUnpacked); };
  if (bundle.arrays) {
    fields.merge(entriesOf(bundle, placeOf));
    return fields;
  }
  std::string copies;
  for (int number = 0; const Parameter& parameter : parametersOf(plan)) {
    const int buffer = parameter.port.buffer;
    if (parameter.isOutput && !places.isOwnedBy(buffer, number) && parameter.port.type.bytes() > 0)
      copies += fmt::format("    {{{}, {}}},\n", number, places.of(buffer, WeightLayout::kUnpacked));
    ++number;
  }
  const std::optional<int> faults = bundle.checks.empty() ? std::nullopt : bundle.checks.front().faults;
  fields.insert({{"faults", faults ? placeOf(*faults) : "{-1, 0}"}, {"copies", copies}});
  return fields;
}

}  // namespace

std::vector<Parameter> parametersOf(const Plan& plan) {
  std::vector<Parameter> parameters;
  std::set<std::string> taken;
  for (const bool isOutput : {false, true}) {
    for (const Port& port : isOutput ? plan.outputs : plan.inputs) {
      const std::string word = wordOf(port.name);
      std::string name = (isOutput ? "out_" : "in_") + (word.empty() ? fmt::to_string(parameters.size()) : word);
      // Some file systems do not tell letters' cases apart.
      while (!taken.insert(lowerCase(name)).second) name += fmt::format("_{}", parameters.size());
      parameters.push_back({std::move(name), port, isOutput});
    }
  }
  return parameters;
}

void writeSamples(OutputFolder& folder, const ExportBundle& bundle) {
  for (size_t number = 0; const Parameter& parameter : parametersOf(bundle.ports())) {
    const auto write = [&](const std::string& name, const Tensor& tensor) {
      folder.write(name, {reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size()});
    };
    const size_t output = number++ - bundle.inputs.size();
    write(parameter.file(), parameter.isOutput ? bundle.outputs.at(output) : bundle.inputs.at(number - 1));
    if (parameter.isOutput && bundle.tolerances.at(output).margins)
      write(parameter.marginsFile(), *bundle.tolerances[output].margins);
  }
}

std::string prefixOf(const ExportBundle& bundle) { return "temper_" + bundle.name; }

Fields descriptionOf(const ExportBundle& bundle) {
  const Plan& plan = bundle.plan;
  std::string arrays = "| Array | Type and shape |\n|---|---|\n";
  for (const Parameter& parameter : parametersOf(bundle.ports()))
    arrays += fmt::format("| `{}` | `{}` |\n", parameter.name, shapeTextOf(parameter.port.type, parameter.port.sizes));
  if (bundle.repackable) {
    arrays += fmt::format(
        "\nTo use weights of your own, call `{}_pack_weights` in place of `load_weights`, if the kernel has any.\n",
        prefixOf(bundle));
    arrays +=
        "\nThe arrays are flat. The kernel's name is only a hint: this definition is what it computes. There, `@N` is "
        "argument N, and `[...]` its stride along each "
        "axis:\n\n```\n" +
        canonicalText(plan.kernels.front().kernel) + "```\n";
  }
  std::string kernels = "| Kernel | Calls | Schedule | Which is |\n|---|---|---|---|\n";
  for (size_t kernel = 0; kernel < plan.kernels.size(); ++kernel) {
    kernels += fmt::format("| `{}` | {} | {} | {} |\n", plan.kernels[kernel].name, plan.kernels[kernel].count,
                           textOf(bundle.schedules[kernel]), nameOf(bundle.origins.at(kernel)));
  }
  return {{"name", bundle.name},
          {"prefix", prefixOf(bundle)},
          {"version", TEMPER_VERSION},
          {"precision", bundle.precision},
          {"weights_note",
           bundle.seeded ? "The weights are seeded: random values, which give the model's speed but not its answers."
                         : "The weights are those of the model's file."},
          {"device", phraseOf(bundle.device.name)},
          {"isa", phraseOf(bundle.device.isa)},
          {"threads", fmt::to_string(bundle.device.threads)},
          {"array_table", arrays},
          {"kernel_table", kernels}};
}

Fields interfaceOf(const ExportBundle& bundle, const WeightLayout& weights, const std::string& tag) {
  Fields fields = descriptionOf(bundle);
  fields.merge(passOf(bundle, weights));
  fields["tag"] = tag;
  for (const char* list :
       {"parameters", "documented_parameters", "parameter_names", "addresses", "array_bytes", "arrays", "samples"})
    fields[list];
  size_t number = 0;
  for (const auto& [name, port, isOutput] : parametersOf(bundle.ports())) {
    const std::string pointer = fmt::format("{}{}*", isOutput ? "" : "const ", cTypeOf(port.type.dtype));
    fields["parameters"] += fmt::format(",\n    {} {}", pointer, name);
    fields["documented_parameters"] +=
        fmt::format(",\n    {} {} /* {} */", pointer, name, remarkOn(bundle, port.buffer, port.type, port.sizes));
    fields["parameter_names"] += ", " + name;
    fields["addresses"] += ", (char*)" + name;
    fields["array_bytes"] += fmt::format("{}, ", port.type.bytes());
    fields["arrays"] += fmt::format(", ({})arrays[{}]", pointer, number);
    const Tolerance tolerance = isOutput ? bundle.tolerances.at(number - bundle.inputs.size()) : Tolerance();
    fields["samples"] += fmt::format(
        "    {{\"{}\", {}, {}_type, {}, {}, {}, {}, {}, {}, {}}},\n", name, isOutput ? 1 : 0, nameOf(port.type.dtype),
        port.type.count(), port.type.shape.empty() ? 1 : port.type.shape.back(), port.type.bytes(), tolerance.largest,
        tolerance.rootMeanSquare.value_or(tolerance.largest), tolerance.bias.value_or(0), tolerance.margins ? 1 : 0);
    ++number;
  }
  fields["array_count"] = fmt::to_string(number);
  fields["input_count"] = fmt::to_string(bundle.ports().inputs.size());
  fields["step_table"] = filled("steps.h", fields);
  fields["pass"] = filled(bundle.arrays ? "entries.h" : "pass.h", fields);
  fields["statuses"] = filled("statuses.h", fields);
  return fields;
}

std::string addCalls(Fields& fields, const ExportBundle& bundle, const std::string& target) {
  const std::string kind = bundle.generates() ? "generator" : bundle.arrays ? "ranged" : "fixed";
  fields["short_context"] = fmt::to_string(bundle.generates() ? shortContextOf(bundle.plan).value_or(0) : 0);
  if (bundle.arrays) {
    fields["run_entry"] = filled(target + "_entry.c", fields);
    fields["shared_calls"] = filled(kind + ".c", fields);
    fields["shared_declarations"] = filled(kind + ".h", fields);
  }
  const std::string start = fmt::format("{}_{}_", target, kind);
  for (const auto& [field, part] : {std::pair("calls", "calls.c"),
                                    {"call_declarations", "calls.h"},
                                    {"example_call", "example.c"},
                                    {"readme_call", "README.md"}})
    fields[field] = filled(start + part, fields);
  return start;
}

std::string weightNameOf(int buffer) { return fmt::format("weight_{}", buffer); }

std::string weightParametersOf(const ExportBundle& bundle) {
  std::string text;
  for (int number = 0; const Buffer& buffer : bundle.plan.buffers) {
    if (buffer.constant)
      text += fmt::format(",\n    const {}* {} /* {} */", cTypeOf(buffer.type.dtype), weightNameOf(number),
                          remarkOn(bundle, number, buffer.type));
    ++number;
  }
  return text;
}

}  // namespace temper::exported
