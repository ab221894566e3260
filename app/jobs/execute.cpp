#include "app/jobs/execute.h"

#include <fmt/ranges.h>

#include <cmath>

#include "app/jobs/input_files.h"
#include "app/jobs/memory.h"
#include "app/jobs/passes.h"
#include "app/jobs/precision_cost.h"
#include "app/jobs/sample_runner.h"
#include "app/jobs/site.h"
#include "backends/targets.h"
#include "backends/worker/remote_plan.h"
#include "core/graph/interpreter.h"
#include "core/import/data_folder.h"
#include "core/kernel/text.h"
#include "core/support/output.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {
namespace {

/// Puts the project's pinned or best schedules in place of the defaults. One that another version of the code generator
/// found is checked first.
void applyBest(const Project& project, const Plan& plan, std::span<const Space> spaces, Site& site, Chosen& chosen) {
  worker::KernelMeasurer measurer(site.worker(), plan.kernels, defaultsOf(spaces));
  const Machine& machine = site.machine();
  for (int kernel = 0; kernel < std::ssize(spaces); ++kernel) {
    const auto applies = [&](const std::optional<BestSchedule>& kept) {
      const std::optional<Schedule> schedule = kept ? spaces[kernel].adopt(kept->schedule) : std::nullopt;
      if (!schedule) return false;
      const bool trusted = kept->generatorVersion == machine.generatorVersion && *schedule == kept->schedule;
      if (!trusted && measurer.check(kernel, *schedule)) return false;
      chosen.schedules[kernel] = *schedule;
      return true;
    };
    const std::string text = canonicalText(plan.kernels[kernel].kernel);
    if (applies(project.pinnedSchedule(text, machine.device))) {
      ++chosen.pinnedKernels;
    } else if (applies(project.bestSchedule(text, machine.device)) &&
               chosen.schedules[kernel] != spaces[kernel].defaults) {
      ++chosen.tunedKernels;
    }
  }
  if (chosen.tunedKernels + chosen.pinnedKernels > 0) chosen.kind = "best";
}

/// Gives a model's outputs on a target, or on the reference interpreter.
class Executor {
public:
  Executor(const Setup& setup, const Control& control) : setup_(setup), control_(control) {
    // Running a model stores nothing, so it does not make a project.
    if (std::error_code ignored; exists(setup.project, ignored)) project_.emplace(setup.project);
  }

  std::vector<Tensor> outputsOf(const std::shared_ptr<const Model>& model, Schedules wanted) {
    if (setup_.target == kReferenceTarget) {
      std::vector<Tensor> outputs = interpret(model->reference(), model->inputs, control_.stop);
      requireUnchangedFiles(*model);
      return outputs;
    }
    if (!runner_) runner_.emplace(site_.emplace(setup_, control_.stop));
    return runner_->outputsOf(model, [&](const Plan& plan) {
      const Chosen chosen = chooseSchedules(wanted, project_ ? &*project_ : nullptr, plan, *site_);
      if (!first_ && project_) notePins(*project_, plan, site_->machine().device, control_);
      if (!first_) first_ = chosen;
      return chosen.schedules;
    });
  }

  Chosen firstChoice() const { return first_.value_or(Chosen()); }

private:
  const Setup& setup_;
  const Control& control_;
  std::optional<Project> project_;
  std::optional<Site> site_;
  std::optional<SampleRunner> runner_;
  std::optional<Chosen> first_;
};

}  // namespace

Chosen chooseSchedules(Schedules wanted, const Project* project, const Plan& plan, Site& site) {
  if (wanted == Schedules::VendorLike) return {site.vendorSchedules(plan), "vendor-like"};
  const std::vector<Space> spaces = site.spacesOf(plan.kernels);
  Chosen chosen{defaultsOf(spaces), "default"};
  if (wanted == Schedules::Best && project) applyBest(*project, plan, spaces, site, chosen);
  return chosen;
}

void notePins(const Project& project, const Plan& plan, const Device& device, const Control& control) {
  std::vector<std::string> names;
  for (const PlannedKernel& planned : plan.kernels) {
    if (project.pinnedSchedule(canonicalText(planned.kernel), device)) names.push_back(planned.name);
  }
  if (names.empty()) return;
  control.note(
      fmt::format("the model runs with a pinned schedule for {}, whatever a search finds.", fmt::join(names, ", ")));
}

Computed compute(const Setup& setup, const std::filesystem::path& folder, bool compare, const Control& control) {
  control.report({});
  const std::filesystem::path& data = setup.workload.data.value();
  const std::vector<std::filesystem::path> samples = samplesIn(data);
  const Overwrite overwrite(Existing::Replace, inputFilesOf(setup));
  Executor executor(setup, control);
  Fp32Comparison comparison([&](const auto& exact) { return executor.outputsOf(exact, Schedules::Default); });
  Computed computed;
  for (double done = 0; const std::filesystem::path& sample : samples) {
    const auto model = std::make_shared<const Model>(load(setup, sample));
    if (!computed.model) computed.model = model;
    const std::filesystem::path place = sample == data ? folder : folder / sample.filename();
    for (const std::filesystem::path& file : outputFilesOf(*model, sample, place)) checkOutputFile(file, overwrite);
    const std::vector<Tensor> expected = compare ? readExpectedOutputs(*model, sample) : std::vector<Tensor>();

    control.report(
        {.phase = Phase::Running,
         .fraction = samples.size() > 1 ? std::optional(done++ / static_cast<double>(samples.size())) : std::nullopt});
    std::vector<Tensor> outputs = executor.outputsOf(model, Schedules::Best);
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

ProfileId profile(const Setup& setup, Schedules schedules, int repeat, const Control& control) {
  if (repeat < 1) throw InputError("a profile needs at least 1 pass, not {}", repeat);
  control.report({});
  const Model model = load(setup);
  Site site(setup, control.stop);
  if (!site.simulated()) requireMemory(site.worker(), model);
  std::optional<Project> project;
  if (schedules == Schedules::Best) project.emplace(setup.project);
  const Chosen chosen = chooseSchedules(schedules, project ? &*project : nullptr, model.plan, site);
  if (project) notePins(*project, model.plan, site.machine().device, control);
  if (!project) project.emplace(setup.project);
  worker::RemotePlan plan = site.simulated()
                                ? worker::RemotePlan(site.worker(), 0, model.plan, chosen.schedules)
                                : worker::RemotePlan(site.worker(), 0, model, chosen.schedules, inputsOf(model));
  control.report({.phase = Phase::Running, .fraction = 0});
  if (site.simulated()) {
    repeat = 1;
  } else {
    plan.run();
  }

  Passes passes(model.plan);
  const Stopwatch clock;
  for (int done = 1; done <= repeat; ++done) {
    passes.add(plan.run());
    control.report({.phase = Phase::Running,
                    .fraction = static_cast<double>(done) / repeat,
                    .secondsLeft = clock.seconds() / done * (repeat - done)});
  }
  if (passes.waitedForCores(site.machine().device))
    control.note("other programs kept the cores busy, so these times are too long. Profile again on an idle machine.");
  ProfileRecord record = passes.summary(plan.bytes());
  record.model = project->addModel(setup.workload, model);
  record.machine = site.machine();
  record.schedules = chosen.kind;
  record.roofline = site.referencesFor(model.plan).roofline;
  return project->addProfile(record);
}

}  // namespace temper::jobs
