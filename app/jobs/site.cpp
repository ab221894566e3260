#include "app/jobs/site.h"

#include "backends/targets.h"

namespace temper::jobs {

Site::Site(const Setup& setup, const std::stop_token& stop)
    : target_(makeTarget(setup.target)),
      worker_({.commands = setup.workers,
               .target = setup.target,
               .threads = setup.threads,
               .timeoutSeconds = setup.timeoutSeconds,
               .stop = stop}),
      machine_{.target = setup.target, .device = worker_.device(), .generatorVersion = worker_.generatorVersion()} {
  if (machine_.generatorVersion != target_->generatorVersion()) {
    throw InputError(
        "the worker has code generator {}, and this Temper has {}. Install the same version on both sides.",
        machine_.generatorVersion, target_->generatorVersion());
  }
}

std::vector<Space> Site::spacesOf(std::span<const PlannedKernel> kernels) const {
  std::vector<Space> spaces(kernels.size());
  std::ranges::transform(kernels, spaces.begin(), [this](const PlannedKernel& planned) {
    return planned.kernel.family == Family::Fallback ? Space() : target_->space(planned.kernel, machine_.device);
  });
  return spaces;
}

std::vector<Schedule> defaultsOf(std::span<const Space> spaces) {
  std::vector<Schedule> defaults(spaces.size());
  std::ranges::transform(spaces, defaults.begin(), &Space::defaults);
  return defaults;
}

}  // namespace temper::jobs
