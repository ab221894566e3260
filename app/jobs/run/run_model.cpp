#include "app/jobs/run/run_model.h"

#include <cmath>

#include "app/jobs/input_files.h"
#include "app/jobs/run/precision_cost.h"
#include "app/jobs/run/sample_runner.h"
#include "app/jobs/target_connection.h"
#include "backends/worker/remote_plan.h"
#include "core/graph/interpreter.h"
#include "core/import/data_folder.h"
#include "core/support/output.h"

namespace temper::jobs {
namespace {

/// Gives a model's outputs on a target, or on the reference interpreter.
class Executor {
public:
  Executor(const Setup& setup, const Control& control) : setup_(setup), control_(control) {
    // Running a model stores nothing, so it does not make a project.
    if (std::error_code ignored; exists(setup.project, ignored)) project_.emplace(setup.project);
  }

  /// If `ranged` is not null, that runs in the model's place.
  std::vector<Tensor> outputsOf(const std::shared_ptr<const Model>& model, ScheduleSet wanted,
                                const std::shared_ptr<const Model>& ranged = {}) {
    if (setup_.target.backend() == Backend::Reference) {
      std::vector<Tensor> outputs = interpret(model->reference(), model->inputs, control_.stop);
      requireUnchangedFiles(*model);
      return outputs;
    }
    if (!runner_) runner_.emplace(connection_.emplace(setup_, control_.stop));
    const auto schedulesFor = [&](const Plan& plan) {
      const ChosenSchedules chosen = chooseSchedules(wanted, project_ ? &*project_ : nullptr, plan, *connection_);
      if (!first_ && project_) notePins(*project_, plan, connection_->machine().device, control_);
      if (!first_) first_ = chosen;
      return chosen.schedules;
    };
    return ranged ? runner_->outputsWithin(ranged, *model, schedulesFor) : runner_->outputsOf(model, schedulesFor);
  }

  ChosenSchedules firstChoice() const { return first_.value_or(ChosenSchedules()); }

private:
  const Setup& setup_;
  const Control& control_;
  std::optional<Project> project_;
  std::optional<TargetConnection> connection_;
  std::optional<SampleRunner> runner_;
  std::optional<ChosenSchedules> first_;
};

}  // namespace

Computed compute(const Setup& setup, const std::filesystem::path& folder, bool compare, const Control& control) {
  control.report({});
  const std::filesystem::path& data = setup.workload.data.value();
  const std::vector<std::filesystem::path> samples = samplesIn(data);
  const Overwrite overwrite(Existing::Replace, inputFilesOf(setup));
  Executor executor(setup, control);
  Fp32Comparison comparison([&](const auto& exact) { return executor.outputsOf(exact, ScheduleSet::Default); });
  Computed computed;
  computed.model = std::make_shared<const Model>(load(setup, samples.front()));
  if (computed.model->generates())
    throw InputError("`run` makes one forward pass, so it takes no context. Use `temper generate`.");
  std::shared_ptr<const Model> ranged = computed.model->plan.entries.empty() ? nullptr : computed.model;
  Setup fixed = setup;
  fixed.workload = withFixedShapes(setup.workload);
  for (double done = 0; const std::filesystem::path& sample : samples) {
    const auto model =
        !ranged && sample == samples.front() ? computed.model : std::make_shared<const Model>(load(fixed, sample));
    if (ranged && !takesInputsOf(*ranged, *model)) ranged = std::make_shared<const Model>(load(setup, sample));
    const std::filesystem::path place = sample == data ? folder : folder / sample.filename();
    for (const std::filesystem::path& file : outputFilesOf(*model, sample, place)) checkOutputFile(file, overwrite);
    const std::vector<Tensor> expected = compare ? readExpectedOutputs(*model, sample) : std::vector<Tensor>();

    control.report(
        {.phase = Phase::Running,
         .fraction = samples.size() > 1 ? std::optional(done++ / static_cast<double>(samples.size())) : std::nullopt});
    std::vector<Tensor> outputs = executor.outputsOf(model, ScheduleSet::Best, ranged);
    for (size_t output = 0; const std::filesystem::path& file : writeOutputs(*model, outputs, sample, place)) {
      computed.files.push_back({model->graph.outputs[output].name, outputs[output].type(), file});
      ++output;
    }
    if (compare)
      computed.largestDifference =
          std::max(computed.largestDifference.value_or(0), largestDifference(outputs, expected));
    if (hasPrecisionCost(*model)) comparison.add(model, std::move(outputs));
  }
  computed.chosen = executor.firstChoice();
  if (hasPrecisionCost(*computed.model)) computed.precisionCost = comparison.finish();
  return computed;
}

double largestDifference(std::span<const Tensor> outputs, std::span<const Tensor> expected) {
  double largest = 0;
  for (size_t output = 0; output < outputs.size(); ++output) {
    largest = std::max(largest, deviationOf(outputs[output], expected[output]).largestError.value_or(INFINITY));
  }
  return largest;
}

}  // namespace temper::jobs
