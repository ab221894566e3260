#include "app/jobs/run/sample_runner.h"

#include <algorithm>

#include "app/jobs/memory_check.h"

namespace temper::jobs {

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
                  schedulesFor ? schedulesFor(plan) : defaultsOf(connection_.spacesOf(plan.kernels)), inputsOf(*model));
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
  const Plan& plan = ranged->plan;
  std::vector<int64_t> sizes;
  for (const Dimension& dimension : ranged->dimensions) {
    if (dimension.lowest) sizes.push_back(fixed.inputs.at(dimension.axis.first).shape().at(dimension.axis.second));
  }
  const size_t number = entryHolding(plan, sizes);
  const Entry& entry = plan.entries[number];
  const std::vector<Tensor> inputs = entryInputs(plan, number, sizes, fixed.inputs);
  const std::vector<Tensor> expected = croppedTo(entry.inputs.of(plan.inputs), entry, sizes, inputs);
  if (!std::ranges::equal(std::span(expected).subspan(sizes.size()), fixed.inputs, {}, &Tensor::type, &Tensor::type))
    throw InputError("{}: the data's inputs differ in a dimension that has a range", ranged->name);
  return croppedTo(entry.outputs.of(plan.outputs), entry, sizes, plan_.value().call(number, inputs).outputs);
}

}  // namespace temper::jobs
