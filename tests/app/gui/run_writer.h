#pragma once

#include "app/gui/support/text.h"
#include "tests/app/gui/window_driver.h"

namespace temper::test {

constexpr int64_t kStepNs = 10'000;

/// Writes runs into the user's project, as the command line would, but with times that the test chooses.
struct RunWriter {
  Workload workload{.source = gui::toPath(sampleModel("vit"))};
  Model model = loadModel(workload);
  Machine machine{.target = "cpu", .device = {.name = "Test", .isa = "avx2", .threads = 2}};
  Project project{defaultProjectPath()};

  int kernelCount() const { return static_cast<int>(model.plan.kernels.size()); }
  QString kernelName(int kernel) const { return QString::fromStdString(model.plan.kernels[kernel].name); }

  /// Each kernel's default has been tried, and took 1 ms.
  RunId startRun() {
    const std::vector<Schedule> defaults(kernelCount(), {{"tile", 0}});
    const RunId run = project.addRun(project.addModel(workload, model), machine, {}, defaults,
                                     std::vector<std::vector<Hint>>(kernelCount()));
    for (int kernel = 0; kernel < kernelCount(); ++kernel) addTrial(run, kernel, 0, Timed{.ms = 1});
    return run;
  }

  void addTrial(RunId run, int kernel, int number, const Outcome& outcome) {
    project.addTrials(run, std::array{Trial{.kernel = kernel,
                                            .number = number,
                                            .schedule = {{"tile", number}},
                                            .outcome = outcome,
                                            .seconds = 10.0 * number}});
  }

  /// Its trace has every step on both threads, each as long as the others.
  ProfileRecord finish(RunId run, const std::optional<PrecisionCost>& cost = {}) {
    ProfileRecord profile{.model = project.run(run).model, .run = run, .machine = machine, .latencyMs = 1.5};
    profile.kernelsMs.resize(kernelCount(), 0.25);
    for (int step = 0; step < std::ssize(model.plan.steps); ++step) {
      for (const int track : {0, 1})
        profile.trace.events.push_back({step, track, step * kStepNs, (step + 1) * kStepNs});
      profile.trace.durationNs += kStepNs;
    }
    project.addProfile(profile);
    project.conclude(run, project.results(run),
                     Confirmation{.defaultMs = 3, .tunedMs = 1.5, .verified = true, .precisionCost = cost});
    project.endRun(run, RunStatus::Done, "", 1);
    return profile;
  }
};

}  // namespace temper::test
