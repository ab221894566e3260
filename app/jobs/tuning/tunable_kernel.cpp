#include "app/jobs/tuning/tunable_kernel.h"

#include <fmt/ranges.h>

#include "app/jobs/target_connection.h"
#include "backends/targets.h"
#include "core/kernel/text.h"
#include "core/tuning/capabilities.h"

namespace temper::jobs {
namespace {

constexpr const char* kAdvice = "To get CUDA code without a GPU, name an architecture, as in --target cuda:sm_90.";

KnobValue valueOf(const Space& space, const std::string& kernel, const std::string& name, const std::string& text) {
  std::vector<std::string> choices;
  const auto knob = std::ranges::find(space.knobs, name, &Knob::name);
  if (knob == space.knobs.end()) {
    for (const Knob& each : space.knobs) choices.push_back(each.name);
    throw InputError("{} has no knob \"{}\". It has {}.", kernel, name, fmt::join(choices, ", "));
  }
  for (const KnobValue& value : knob->values) {
    if (choices.emplace_back(textOf(value)) == text) return value;
  }
  throw InputError("{} of {} is one of {}, not \"{}\".", name, kernel, fmt::join(choices, ", "), text);
}

bool isAtHand(const Target& target, const Device& device) {
  try {
    return target.localDevice(device.threads) == device;
  } catch (const InputError&) {
    return false;
  }
}

/// A device that is only described, or a GPU, takes the best of any other with its instruction set. For a CPU or an NPU
/// that is at hand, another's best is not what would run.
void findSchedules(TunableKernel& tunable, const Project& project, bool borrows) {
  const std::string text = canonicalText(tunable.planned.kernel);
  if (const auto pin = project.pinnedSchedule(text, tunable.device))
    tunable.pinned = tunable.space.adopt(pin->schedule);
  const std::optional<Device> other = borrows ? project.lastTunedOn(text, tunable.device.isa) : std::nullopt;
  for (const Device& device : {tunable.device, other.value_or(tunable.device)}) {
    const auto pin = device == tunable.device || tunable.pinned ? std::nullopt : project.pinnedSchedule(text, device);
    if (pin) tunable.pinned = tunable.space.adopt(pin->schedule);
    const std::optional<BestSchedule> best = project.bestSchedule(text, device);
    if (!best || !(tunable.best = tunable.space.adopt(best->schedule))) continue;
    tunable.tunedOn = device.name;
    return;
  }
}

}  // namespace

Schedule TunableKernel::changed(const std::map<std::string, std::string>& knobs) const {
  Schedule changes;
  for (const auto& [name, text] : knobs) changes[name] = valueOf(space, planned.name, name, text);
  return space.changed(chosen(), changes);
}

TunableKernels tunableKernelsOf(const Setup& setup, const Plan& plan, Stretch kernels, const std::stop_token& stop) {
  const std::shared_ptr<const Target> target = makeTarget(setup.target);
  const bool remote = !setup.workers.empty() && std::ranges::count(architectureTargets(), setup.target) == 0;
  TunableKernels tunables;
  try {
    tunables.device = remote ? TargetConnection(setup, stop).machine().device : target->describedDevice(setup.width());
  } catch (const InputError& error) {
    throw InputError("{} {}", error.what(), setup.target.backend() == Backend::Cuda ? kAdvice : "");
  }
  const bool borrows = tunables.device.threads == 0 || (!remote && !isAtHand(*target, tunables.device));
  std::optional<Project> project;
  if (std::error_code ignored; exists(setup.project, ignored)) project.emplace(setup.project);
  const auto* simulator = tunables.device.threads > 1 ? capabilityOf<Simulator>(*target) : nullptr;
  const std::vector<Schedule> inPass =
      simulator ? simulator->defaultSchedules(plan, tunables.device) : std::vector<Schedule>();
  for (size_t kernel = kernels.first; kernel < kernels.first + kernels.count; ++kernel) {
    const PlannedKernel& planned = plan.kernels.at(kernel);
    if (planned.kernel.family == Family::Fallback) {
      if (kernels.count > 1) continue;
      throw InputError("{} runs on the reference interpreter, so no code is generated for it.", planned.name);
    }
    tunables.each.push_back({target, planned, tunables.device, target->space(planned.kernel, tunables.device)});
    if (simulator) tunables.each.back().space.defaults = inPass[kernel];
    if (project) findSchedules(tunables.each.back(), *project, borrows);
  }
  return tunables;
}

TunableKernel tunableKernelOf(const Setup& setup, const Plan& plan, size_t kernel, const std::stop_token& stop) {
  return tunableKernelsOf(setup, plan, {kernel, 1}, stop).each.front();
}

int kernelNamed(const Model& model, const std::string& name) {
  std::vector<std::string> names;
  for (const PlannedKernel& planned : model.plan.kernels) names.push_back(planned.name);
  if (name.empty() && names.size() == 1) return 0;
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return static_cast<int>(found - names.begin());
  if (name.empty())
    throw InputError("--kernel must name one of the kernels of {}: {}.", model.name, fmt::join(names, ", "));
  throw InputError("{} has no kernel \"{}\". It has {}.", model.name, name, fmt::join(names, ", "));
}

}  // namespace temper::jobs
