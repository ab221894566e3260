#include "backends/export/entries.h"

#include <fmt/ranges.h>

#include "core/tuning/entry_calls.h"

namespace temper::exported {
namespace {

/// The inputs without the sizes, and then the outputs.
std::vector<Port> arraysOf(const Plan& plan, const Entry& entry) {
  const std::span<const Port> inputs = entry.inputs.of(plan.inputs).subspan(entry.ranges.size());
  std::vector<Port> ports(inputs.begin(), inputs.end());
  std::ranges::copy(entry.outputs.of(plan.outputs), std::back_inserter(ports));
  return ports;
}

template <typename List, typename Text>
std::string braced(const List& list, Text text) {
  std::vector<std::string> texts;
  for (const auto& each : list) texts.push_back(fmt::to_string(std::invoke(text, each)));
  return fmt::format("{{{}}}", texts.empty() ? "0" : fmt::to_string(fmt::join(texts, ", ")));
}

}  // namespace

std::string expressionOf(const Size& size, const std::function<std::string(const std::string&)>& named) {
  return size.rebuilt(
      [](int64_t number) { return fmt::to_string(number); }, named,
      [](ScalarOp op, const std::string& a, const std::string& b) {
        if (op == ScalarOp::Min) return fmt::format("({0} < {1} ? {0} : {1})", a, b);
        return fmt::format("({} {} {})", a, op == ScalarOp::Add ? '+' : op == ScalarOp::Mul ? '*' : '/', b);
      });
}

std::vector<std::string> sizeParametersOf(const Plan& plan) {
  std::vector<std::string> names;
  for (const SizeRange& range : plan.entries.front().ranges) {
    std::string name = "size_" + wordOf(range.name);
    while (std::ranges::count(names, name) > 0) name += fmt::format("_{}", names.size());
    names.push_back(std::move(name));
  }
  return names;
}

Fields entriesOf(const ExportBundle& bundle, const std::function<std::string(int)>& placeOf) {
  const Plan& plan = bundle.plan;
  const auto placeOfPort = [&](const Port& port) { return placeOf(port.buffer); };
  Fields fields{{"entries", ""},
                {"shapes", ""},
                {"size_parameters", ""},
                {"documented_size_parameters", ""},
                {"python_ranges", "\n"}};
  size_t mostAxes = 1;
  const InputCheck none{};
  for (size_t number = 0; const Entry& entry : plan.entries) {
    const std::vector<Port> arrays = arraysOf(plan, entry);
    const InputCheck& check = number < bundle.checks.size() ? bundle.checks[number] : none;
    fields["entries"] += fmt::format(
        "    {{{}, {}, {}, {}, {}, {}, {},\n     {}, {},\n     {}}},\n", braced(entry.ranges, &SizeRange::lowest),
        braced(entry.ranges, &SizeRange::highest), entry.steps.first, entry.steps.count, check.steps.first,
        check.steps.count, check.faults ? placeOf(*check.faults) : "{-1, 0}",
        braced(entry.inputs.of(plan.inputs).first(entry.ranges.size()), placeOfPort), braced(arrays, placeOfPort),
        braced(arrays, [](const Port& port) { return braced(port.type.shape, std::identity()); }));
    const auto named = [&](const std::string& name) {
      return fmt::format("sizes[{}]", std::ranges::find(entry.ranges, name, &SizeRange::name) - entry.ranges.begin());
    };
    for (size_t array = 0; array < arrays.size(); ++array) {
      mostAxes = std::max(mostAxes, arrays[array].type.shape.size());
      for (size_t axis = 0; const Size& size : arrays[array].sizes) {
        if (!size.known())
          fields["shapes"] += fmt::format("  if (entry == {} && array == {}) shape[{}] = {};\n", number, array, axis,
                                          expressionOf(size, named));
        ++axis;
      }
    }
    ++number;
  }
  const std::vector<std::string> names = sizeParametersOf(plan);
  for (size_t index = 0; index < names.size(); ++index) {
    const int64_t lowest = plan.entries.back().ranges[index].lowest;
    const int64_t highest = plan.entries.front().ranges[index].highest;
    fields["size_parameters"] += ", int64_t " + names[index];
    fields["documented_size_parameters"] +=
        fmt::format(",\n    int64_t {} /* from {} to {} */", names[index], lowest, highest);
    if (index < bundle.sizeAxes.size()) {
      fields["python_ranges"] += fmt::format("    (\"{}\", {}, {}, {}, {}),\n", names[index], lowest, highest,
                                             bundle.sizeAxes[index].first, bundle.sizeAxes[index].second);
    }
  }
  const std::vector<Port> arrays = arraysOf(plan, plan.entries.front());
  fields.insert({{"entry_count", fmt::to_string(plan.entries.size())},
                 {"size_count", fmt::to_string(names.size())},
                 {"size_names", fmt::to_string(fmt::join(names, ", "))},
                 {"sample_sizes", fmt::to_string(fmt::join(bundle.sampleSizes, ", "))},
                 {"most_axes", fmt::to_string(mostAxes)},
                 {"ranks", braced(arrays, [](const Port& port) { return port.type.shape.size(); })},
                 {"element_bytes", braced(arrays, [](const Port& port) { return byteSize(port.type.dtype); })}});
  if (bundle.generates())
    fields.insert({{"context", fmt::to_string(contextOf(plan))}, {"vocabulary", fmt::to_string(vocabularyOf(plan))}});
  return fields;
}

}  // namespace temper::exported
