#include "app/jobs/precision_cost.h"

#include "app/jobs/memory.h"
#include "backends/worker/remote_plan.h"
#include "core/graph/interpreter.h"
#include "core/import/precision.h"
#include "core/passes/pipeline.h"

namespace temper::jobs {
namespace {

Model inFp32(Model model) {
  Lowered lowered = lower(model.graph, Precision::Fp32);
  model.precision = "fp32";
  model.converted = precisionOf(model.graph) != model.precision;
  model.rewritten = std::move(lowered.graph);
  model.plan = std::move(lowered.plan);
  return model;
}

PrecisionCost costOf(const Model& model, std::span<const Tensor> outputs,
                     const std::function<std::vector<Tensor>(const Model&)>& compute) {
  std::vector<Tensor> expected;
  try {
    expected = compute(inFp32(model));
  } catch (const RunError& error) {
    // FP32 needs more memory, and the lack of it must not cost the user the result that is already there.
    return {.failure = error.what()};
  }
  PrecisionCost cost;
  for (size_t output = 0; output < outputs.size(); ++output) {
    cost.outputs.push_back({model.plan.outputs.at(output).name, deviationOf(outputs[output], expected.at(output))});
  }
  return cost;
}

}  // namespace

bool hasPrecisionCost(const Model& model) { return model.converted && model.precision != "fp32"; }

PrecisionCost precisionCostOn(Site& site, const Model& model, std::span<const Tensor> inputs,
                              std::span<const Tensor> outputs) {
  site.worker().retire();
  return costOf(model, outputs, [&](const Model& exact) {
    if (const std::optional<std::string> shortage = memoryShortage(site.worker(), exact.plan, 1)) {
      throw RunError("it {}", *shortage);
    }
    worker::RemotePlan plan(site.worker(), 0, exact, defaultsOf(site.spacesOf(exact.plan.kernels)), inputs);
    plan.run();
    return plan.outputs();
  });
}

PrecisionCost interpretedPrecisionCost(const Model& model, std::span<const Tensor> outputs,
                                       const std::stop_token& stop) {
  return costOf(model, outputs, [&](const Model& exact) { return interpret(exact.reference(), exact.inputs, stop); });
}

}  // namespace temper::jobs
