#include "app/jobs/run/precision_cost.h"

#include <utility>

#include "app/jobs/run/sample_runner.h"
#include "core/import/data_folder.h"
#include "core/passes/pipeline.h"

namespace temper::jobs {
namespace {

std::shared_ptr<const Model> inFp32(Model model) {
  Lowered lowered = lower(model.graph, Precision::Fp32);
  model.precision = "fp32";
  model.options = {};
  model.cacheType = DType::F32;
  model.converted = false;  // The reference then runs it as it was written.
  model.rewritten = std::move(lowered.graph);
  model.plan = std::move(lowered.plan);
  return std::make_shared<Model>(std::move(model));
}

}  // namespace

bool hasPrecisionCost(const Model& model) { return model.converted && model.precision != "fp32"; }

bool canMeasurePrecisionCost(const Model& model) {
  return hasPrecisionCost(model) && (!model.inputs.empty() || generatedInputsTell(model));
}

void Fp32Comparison::add(std::shared_ptr<const Model> model, std::vector<Tensor> outputs) {
  constexpr int64_t kMostWaitingBytes = 512 << 20;
  for (const Tensor& output : outputs) waitingBytes_ += output.type().bytes();
  waiting_.emplace_back(std::move(model), std::move(outputs));
  if (waitingBytes_ > kMostWaitingBytes) compareWaiting();
}

void Fp32Comparison::compareWaiting() {
  waitingBytes_ = 0;
  // FP32 needs more memory and time, and the lack of either must not cost the user the result that is already there.
  try {
    for (const auto& [model, outputs] : std::exchange(waiting_, {})) {
      if (failure_.empty()) meter_.add(*model, outputs, forward_(inFp32(*model)));
    }
  } catch (const RunError& error) {
    failure_ = fmt::format("the model did not run in FP32: {}", error.what());
  } catch (const worker::OutOfTime&) {
    failure_ = "no time was left to run the model in FP32";
  }
}

PrecisionCost Fp32Comparison::finish() {
  compareWaiting();
  const PrecisionCost cost = meter_.cost();
  return cost.outputs.empty() ? PrecisionCost{.failure = failure_} : cost;
}

PrecisionCost precisionCostOn(TargetConnection& connection, const Setup& setup, const Model& model,
                              std::vector<Tensor> outputs) {
  const bool ranged = !model.plan.entries.empty() && setup.workload.data;
  if (!ranged && !canMeasurePrecisionCost(model))
    return {.failure = "random token ids say nothing of it. Give the model real data"};
  connection.worker().terminate();
  SampleRunner runner(connection);
  Fp32Comparison comparison([&](const std::shared_ptr<const Model>& exact) { return runner.outputsOf(exact); });
  if (!ranged) comparison.add(std::make_shared<Model>(model), std::move(outputs));
  if (!setup.workload.data) return comparison.finish();

  // The first is compared at once, so that there is a figure however few of the others fit in the time.
  if (!ranged) comparison.finish();
  Setup others = setup;
  others.workload.dims.clear();
  others.workload.lowest.clear();
  const std::vector<std::filesystem::path> samples = samplesIn(*setup.workload.data);
  constexpr size_t kSamplesAtOnce = 16;
  try {
    for (size_t index = ranged ? 0 : 1; index < samples.size(); ++index) {
      const auto other = std::make_shared<const Model>(load(others, samples[index]));
      comparison.add(other, runner.outputsOf(other));
      if (index % kSamplesAtOnce == 0) comparison.finish();
    }
  } catch (const worker::OutOfTime&) {
    return comparison.finish();
  } catch (const InputError& error) {
    return {.failure = error.what()};  // A bad sample must not cost the user the search.
  }
  return comparison.finish();
}

}  // namespace temper::jobs
