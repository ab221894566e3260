#include "app/jobs/run/selftest.h"

#include "app/jobs/target_connection.h"
#include "core/kernel/text.h"
#include "core/passes/precision.h"
#include "core/passes/random_kernel.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {

SelfTestReport selfTest(const Setup& setup, const SelfTestSettings& settings, const Control& control) {
  TargetConnection connection(setup, control.stop);
  SelfTestReport report{.machine = connection.machine(), .instructionSets = connection.instructionSets()};
  for (const std::string_view precision : kPlainPrecisionNames) report.checksByPrecision.emplace(precision, 0);
  const Stopwatch clock;
  for (int done = 1; done <= settings.kernels; ++done) {
    const uint64_t seed = settings.seed + done - 1;
    constexpr uint64_t kOneRunTimeKernelIn = 7;
    const bool runTime = (seed + 1) % kOneRunTimeKernelIn == 0;
    const Kernel kernel = runTime ? randomRunTimeKernel(seed) : randomKernel(seed);
    const std::array planned{PlannedKernel{.name = shortName(kernel), .kernel = kernel}};
    const Space space = connection.spacesOf(planned).front();
    worker::KernelMeasurer measurer(connection.worker(), planned, {space.defaults});
    if (kernel.family == Family::Contraction) {
      report.checksByPrecision[blockWeightsOf(kernel)
                                   ? "int4"
                                   : precisionOf(kernel, kernel.terms[matMulOver(kernel, Role::Inner)])] +=
          settings.schedules;
    }
    std::mt19937_64 random(seed);
    std::vector<Schedule> schedules{space.defaults};
    std::ranges::copy(space.otherPresets(), std::back_inserter(schedules));
    while (std::ssize(schedules) < settings.schedules) schedules.push_back(space.scheduleAt(space.sample(random)));
    for (int number = 0, expected = 1; number < settings.schedules; ++number) {
      for (; expected < std::min(settings.schedules, number + 1 + measurer.lookahead()); ++expected) {
        if (expected > number) measurer.expect({0, schedules[expected]});
      }
      const Schedule& schedule = schedules[number];
      if (const std::optional<Failed> failed = measurer.check(0, schedule)) {
        report.failures.push_back({seed, planned.front().name, schedule, *failed});
      } else {
        ++report.passed;
      }
    }
    control.report({.phase = Phase::Testing,
                    .fraction = static_cast<double>(done) / settings.kernels,
                    .secondsLeft = clock.seconds() / done * (settings.kernels - done),
                    .trials = report.passed + std::ssize(report.failures),
                    .failed = std::ssize(report.failures)});
  }
  return report;
}

}  // namespace temper::jobs
