#include "app/jobs/run/sample_runner.h"

#include <algorithm>

#include "app/jobs/memory_check.h"

namespace temper::jobs {

bool takesInputsOf(const Model& ranged, const Model& fixed) {
  const Entry& largest = ranged.graph.entries.front();
  const auto takes = [&](const NamedValue& own, const NamedValue& given) {
    const Shape& bounds = ranged.graph.nodes[own.node].type.shape;
    Shape shape = fixed.graph.nodes[given.node].type.shape;
    for (size_t axis = 0; axis < std::min(own.sizes.size(), shape.size()); ++axis)
      shape[axis] = own.sizes[axis].known() ? shape[axis] : bounds[axis];
    return own.name == given.name && bounds == shape;
  };
  return ranged.graph.fixedInputs.empty() &&
         std::ranges::equal(largest.inputs.of(ranged.graph.inputs).subspan(largest.ranges.size()), fixed.graph.inputs,
                            takes);
}

std::vector<Tensor> outputsFor(worker::RemotePlan& plan, const Model& model, const Model& sample) {
  const Plan& own = model.plan;
  if (own.entries.empty()) {
    plan.setInputs(sample.inputs);
    plan.run();
    return plan.outputs();
  }
  std::vector<int64_t> sizes;
  for (const Dimension& dimension : model.dimensions) {
    if (dimension.lowest) sizes.push_back(sample.inputs.at(dimension.axis.first).shape().at(dimension.axis.second));
  }
  const size_t number = entryHolding(own, sizes);
  const Entry& entry = own.entries[number];
  const std::vector<Tensor> inputs = entryInputs(own, number, sizes, sample.inputs);
  const std::vector<Tensor> expected = croppedTo(entry.inputs.of(own.inputs), entry, sizes, inputs);
  if (!std::ranges::equal(std::span(expected).subspan(sizes.size()), sample.inputs, {}, &Tensor::type, &Tensor::type))
    throw InputError("{}: the data's inputs differ in a dimension that has a range", model.name);
  return croppedTo(entry.outputs.of(own.outputs), entry, sizes, plan.call(number, inputs).outputs);
}

bool SampleRunner::holds(const Model& model) const {
  // Fixed inputs become constants, which the fingerprint does not cover.
  return plan_ && connection_.worker().running() && model.graph.fixedInputs.empty() &&
         fingerprintOf(model) == fingerprintOf(*loaded_) &&
         std::ranges::equal(model.plan.inputs, loaded_->plan.inputs, {}, &Port::name, &Port::name);
}

void SampleRunner::hold(const std::shared_ptr<const Model>& model, const ScheduleSource& schedulesFor) {
  if (holds(*model)) {
    plan_->setInputs(inputsOf(*model));
  } else {
    if (plan_) connection_.worker().terminate();
    plan_.reset();
    refuseShortage(*model, memoryShortage(connection_.worker(), model->plan, 1));
    loaded_ = model;
    const Plan& plan = model->plan;
    plan_.emplace(connection_.worker(), 0, *model,
                  schedulesFor ? schedulesFor(plan) : connection_.defaultSchedules(plan), inputsOf(*model));
  }
}

std::vector<Tensor> SampleRunner::outputsOf(const std::shared_ptr<const Model>& model,
                                            const ScheduleSource& schedulesFor) {
  hold(model, schedulesFor);
  plan_.value().run();
  return plan_.value().outputs();
}

std::vector<Tensor> SampleRunner::outputsWithin(const std::shared_ptr<const Model>& ranged, const Model& fixed,
                                                const ScheduleSource& schedulesFor) {
  hold(ranged, schedulesFor);
  return outputsFor(plan_.value(), *ranged, fixed);
}

}  // namespace temper::jobs
