#include "app/jobs/shipment.h"

#include "app/jobs/confirm.h"
#include "app/jobs/passes.h"
#include "core/graph/interpreter.h"

namespace temper::jobs {
namespace {

std::vector<Tensor> inputsOf(const Model& model) {
  return model.inputs.empty() ? sampleInputs(model, kSampleSeed) : model.inputs;
}

Shipment completed(Shipment shipment, const Model& model) {
  shipment.precision = model.precision;
  for (const Tensor& output : shipment.outputs) shipment.tolerances.push_back(toleranceFor(model, output));
  return shipment;
}

/// A kernel that fills one part of a Concat leaves the rest as it was, and an example starts from zeros.
Tensor storedPartOf(const Kernel& kernel, const Tensor& whole) {
  Shape extents = extentsOf(kernel);
  for (size_t axis = 0; axis < extents.size(); ++axis)
    extents[axis] = kernel.store.strides[axis] == 0 ? 1 : extents[axis];
  Tensor part(whole.type());
  const int64_t size = byteSize(whole.dtype());
  for (const int64_t element : offsetsOf(extents, kernel.store)) {
    std::copy_n(&whole.bytes()[element * size], size, &part.bytes()[element * size]);
  }
  return part;
}

}  // namespace

Shipment shipmentOf(const Model& model, const std::stop_token& stop) {
  Shipment shipment{.plan = model.plan,
                    .weightOf =
                        [&model, stop](int buffer) {
                          if (stop.stop_requested()) throw Interrupted();
                          return materialise(weightOf(model, buffer));
                        },
                    .inputs = inputsOf(model)};
  shipment.outputs = interpret(model.reference(), shipment.inputs, stop);
  return completed(std::move(shipment), model);
}

Shipment shipmentOfKernel(const Model& model, int kernel, const std::stop_token& stop) {
  const PlannedKernel& planned = model.plan.kernels.at(kernel);
  std::vector<NodeId> nodes;
  for (const int buffer : std::ranges::find(model.plan.steps, kernel, &Step::kernel)->buffers)
    nodes.push_back(model.plan.buffers[buffer].node);
  const std::vector<Tensor> values = evaluate(model.rewritten, nodes, inputsOf(model), stop);

  Shipment shipment{.plan = {.kernels = {{planned.name, planned.kernel, 1}}, .steps = {Step()}},
                    .repackable = true,
                    .weightOf = [values](int buffer) { return values.at(buffer); }};
  Plan& plan = shipment.plan;
  for (int number = 0; const Argument& argument : planned.kernel.arguments) {
    plan.buffers.push_back({argument.type, argument.constant});
    plan.steps.front().buffers.push_back(number);
    const Port port{fmt::to_string(number), argument.type, number};
    const Tensor value = values[number].reshaped(argument.type.shape);
    if (++number == std::ssize(values)) {
      plan.outputs.push_back(port);
      shipment.outputs.push_back(storedPartOf(planned.kernel, value));
    } else if (!argument.constant) {
      plan.inputs.push_back(port);
      shipment.inputs.push_back(value);
    }
  }
  planBuffers(plan);
  shipment = completed(std::move(shipment), model);
  // Inside a model, integers may be rounded reals, and a last bit can tip one over.
  const bool rounds = std::ranges::any_of(planned.kernel.terms, [](const Term& term) { return isFloat(term.type); });
  if (const DType type = plan.outputs.front().type.dtype; rounds && !isFloat(type) && type != DType::Bool)
    shipment.tolerances = {1};
  return shipment;
}

}  // namespace temper::jobs
