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

std::vector<Tensor> SampleRunner::outputsOf(const std::shared_ptr<const Model>& model,
                                            const ScheduleSource& schedulesFor) {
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
  plan_->run();
  return plan_->outputs();
}

}  // namespace temper::jobs
