#include "app/jobs/export/export_bundle.h"

#include <algorithm>
#include "core/graph/interpreter.h"
#include "core/graph/lookups.h"
#include "core/kernel/limits.h"
#include "core/passes/pipeline.h"
#include "core/tuning/entry_calls.h"

namespace temper::jobs {
namespace {

/// Appends the steps of a graph that inputCheckOf has made of some of the bundle's inputs.
void addInputCheck(ExportBundle& bundle, const std::shared_ptr<const Lowered>& check, size_t firstInput = 0) {
  Plan& plan = bundle.plan;
  const int ownBuffers = static_cast<int>(plan.buffers.size());
  std::vector<int> places(check->plan.buffers.size(), -1);
  for (size_t input = 0; input < check->plan.inputs.size(); ++input)
    places[check->plan.inputs[input].buffer] = plan.inputs[firstInput + input].buffer;
  for (size_t buffer = 0; buffer < places.size(); ++buffer) {
    if (places[buffer] >= 0) continue;
    places[buffer] = static_cast<int>(plan.buffers.size());
    plan.buffers.push_back(check->plan.buffers[buffer]);
  }
  const std::string prefix = bundle.checks.empty() ? "check_" : fmt::format("check{}_", bundle.checks.size());
  bundle.checks.push_back({{plan.steps.size(), check->plan.steps.size()}, places[check->plan.outputs.front().buffer]});
  for (Step step : check->plan.steps) {
    step.kernel += static_cast<int>(plan.kernels.size());
    for (int& buffer : step.buffers) buffer = places[buffer];
    plan.steps.push_back(std::move(step));
  }
  for (const auto& [name, kernel, count] : check->plan.kernels) plan.kernels.push_back({prefix + name, kernel, count});
  bundle.weightOf = [own = std::move(bundle.weightOf), ownBuffers, check, buffers = plan.buffers](int buffer) {
    return buffer < ownBuffers ? own(buffer) : evaluate(check->graph, {&buffers[buffer].node, 1}).front();
  };
}

/// A kernel that fills one part of a Concat leaves the rest as it was, and an example starts from zeros.
Tensor storedPartOf(const Kernel& kernel, const Tensor& whole) {
  Tensor part(whole.type());
  const int64_t size = byteSize(whole.dtype());
  for (const int64_t element : storedElementsOf(kernel)) {
    std::copy_n(&whole.bytes()[element * size], size, &part.bytes()[element * size]);
  }
  return part;
}

ExportBundle bundleWithoutSample(const Model& model, const std::stop_token& stop) {
  return {.precision = model.precision,
          .seeded = model.seeded,
          .options = model.options,
          .plan = model.plan,
          .weightOf = [source = weightSourceOf(model), stop](int buffer) {
            if (stop.stop_requested()) throw Interrupted();
            return materialise(source(buffer));
          }};
}

/// A prompt as long as the sample's chunk, from an empty cache.
void addPrompt(ExportBundle& bundle, const Model& sample, const std::stop_token& stop) {
  std::vector<Tensor> inputs = inputsOf(sample);
  for (const Entry& entry : sample.plan.entries) {
    const int64_t step = entry.ranges[0].highest;
    for (size_t place = entry.inputs.first; const int64_t size : generatorSizes(sample.plan, step, 0, step))
      inputs[place++] = Tensor::fromIntegers({DType::I64, {}}, {&size, 1});
  }
  const ReferenceOutputs reference = referenceOutputsOf(sample, inputs, stop);
  bundle.inputs = {inputs[sample.plan.entries.front().ranges.size()]};
  bundle.outputs = {reference.outputs.front()};
  bundle.tolerances = {reference.tolerances.front()};
}

}  // namespace

ExportBundle bundleOfEntries(const Model& model, const Model& sample, const std::stop_token& stop) {
  ExportBundle bundle = model.generates() ? ExportBundle() : bundleOf(sample, false, stop);
  if (model.generates()) addPrompt(bundle, sample, stop);
  const ExportBundle whole = bundleWithoutSample(model, stop);
  std::tie(bundle.precision, bundle.seeded, bundle.plan, bundle.weightOf) =
      std::tie(whole.precision, whole.seeded, whole.plan, whole.weightOf);

  const Entry& largest = model.plan.entries.front();
  Plan& arrays = bundle.arrays.emplace();
  for (const Port& port : largest.inputs.of(model.plan.inputs).subspan(largest.ranges.size()))
    arrays.inputs.push_back({port.name, bundle.inputs.at(arrays.inputs.size()).type(), port.buffer, port.sizes});
  for (const Port& port : largest.outputs.of(model.plan.outputs))
    arrays.outputs.push_back({port.name, bundle.outputs.at(arrays.outputs.size()).type(), port.buffer, port.sizes});
  // A generator checks its token ids itself.
  if (model.generates()) return bundle;

  for (const Dimension& dimension : model.dimensions) {
    if (!dimension.lowest) continue;
    bundle.sizeAxes.push_back(dimension.axis);
    bundle.sampleSizes.push_back(bundle.inputs.at(dimension.axis.first).shape().at(dimension.axis.second));
  }
  const Graph& graph = model.graph;
  for (const Entry& entry : graph.entries) {
    if (const auto check =
            inputCheckOf(graph, nodesOf(entry.inputs.of(graph.inputs)), nodesOf(entry.outputs.of(graph.outputs)))) {
      addInputCheck(bundle, std::make_shared<Lowered>(lower(*check)), entry.inputs.first);
    } else {
      bundle.checks.emplace_back();
    }
  }
  return bundle;
}

ExportBundle bundleOf(const Model& model, bool checked, const std::stop_token& stop) {
  ExportBundle bundle = bundleWithoutSample(model, stop);
  bundle.inputs = inputsOf(model);
  ReferenceOutputs reference = referenceOutputsOf(model, bundle.inputs, stop);
  bundle.outputs = std::move(reference.outputs);
  bundle.tolerances = std::move(reference.tolerances);
  const Graph& graph = model.graph;
  if (const auto check = checked ? inputCheckOf(graph, nodesOf(graph.inputs), nodesOf(graph.outputs)) : std::nullopt)
    addInputCheck(bundle, std::make_shared<Lowered>(lower(*check)));
  return bundle;
}

ExportBundle bundleOfKernel(const Model& model, int kernel, bool checked, const std::stop_token& stop) {
  const PlannedKernel& planned = model.plan.kernels.at(kernel);
  if (hasLimits(planned.kernel))
    throw InputError(
        "{} has a run-time extent, so it is exported only with its model. Give fixed sizes to export it alone.",
        planned.name);
  std::vector<NodeId> nodes;
  for (const int buffer : std::ranges::find(model.plan.steps, kernel, &Step::kernel)->buffers)
    nodes.push_back(model.plan.buffers[buffer].node);
  const std::vector<Tensor> values = evaluate(model.rewritten, nodes, inputsOf(model), stop);

  ExportBundle bundle{.precision = model.precision,
                      .seeded = model.seeded,
                      .plan = {.kernels = {{planned.name, planned.kernel, 1}}, .steps = {Step()}},
                      .repackable = true,
                      .weightOf = [values](int buffer) { return values.at(buffer); }};
  Plan& plan = bundle.plan;
  std::vector<NodeId> inputs;
  for (int number = 0; const Argument& argument : planned.kernel.arguments) {
    plan.buffers.push_back({argument.type, argument.constant});
    plan.steps.front().buffers.push_back(number);
    const Port port{fmt::to_string(number), argument.type, number};
    const Tensor value = values[number].reshaped(argument.type.shape);
    if (++number == std::ssize(values)) {
      plan.outputs.push_back(port);
      bundle.outputs.push_back(storedPartOf(planned.kernel, value));
    } else if (!argument.constant) {
      plan.inputs.push_back(port);
      bundle.inputs.push_back(value);
      inputs.push_back(nodes[port.buffer]);
    }
  }
  planBuffers(plan);
  std::vector<Tensor> arguments = values;
  arguments.back() = bundle.outputs.front();
  bundle.tolerances = {kernelToleranceOf(model, planned.kernel, arguments)};
  if (const auto check = checked ? inputCheckOf(model.rewritten, inputs, {&nodes.back(), 1}) : std::nullopt) {
    const auto isInput = [](const Node& node) { return std::holds_alternative<op::Input>(node.op); };
    // The lookups of the other parts of a Concat are not this kernel's, and its interface has room for no more weights.
    if (std::ranges::count_if(check->nodes, isInput) != std::ssize(inputs)) return bundle;
    if (const auto lowered = std::make_shared<Lowered>(lower(*check)); weightBytesOf(lowered->plan) == 0)
      addInputCheck(bundle, lowered);
  }
  return bundle;
}

}  // namespace temper::jobs
