#include "app/jobs/explain.h"

#include <fmt/ranges.h>

#include "app/jobs/site.h"
#include "backends/targets.h"
#include "core/kernel/text.h"

namespace temper::jobs {
namespace {

constexpr const char* kAdvice = "To see CUDA code without a GPU, name an architecture, as in --target cuda:sm_90.";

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

void findSchedules(Subject& subject, const Project& project) {
  const std::string text = canonicalText(subject.planned.kernel);
  if (const auto pin = project.pinnedSchedule(text, subject.device))
    subject.pinned = subject.space.adopt(pin->schedule);
  // Only a GPU is explained without being at hand. Another CPU's or NPU's best is not what would run.
  const std::optional<Device> other =
      subject.device.threads == 0 ? project.lastTunedOn(text, subject.device.isa) : std::nullopt;
  for (const Device& device : {subject.device, other.value_or(subject.device)}) {
    const std::optional<BestSchedule> best =
        device == subject.device ? project.bestSchedule(text, device) : project.chosenSchedule(text, device);
    if (!best || !(subject.best = subject.space.adopt(best->schedule))) continue;
    subject.tunedOn = device.name;
    return;
  }
}

}  // namespace

Schedule Subject::changed(const std::map<std::string, std::string>& knobs) const {
  Schedule schedule = chosen();
  for (const auto& [name, text] : knobs) schedule[name] = valueOf(space, planned.name, name, text);
  return schedule;
}

Subject subjectOf(const Setup& setup, const PlannedKernel& planned, const std::stop_token& stop) {
  if (planned.kernel.family == Family::Fallback) {
    throw InputError("{} runs on the reference interpreter, so no code is generated for it.", planned.name);
  }
  Subject subject{makeTarget(setup.target), planned};
  const bool remote = !setup.workers.empty() && std::ranges::count(architectureTargets(), setup.target) == 0;
  try {
    subject.device = remote ? Site(setup, stop).machine().device : subject.target->describedDevice(setup.width());
  } catch (const InputError& error) {
    throw InputError("{} {}", error.what(), setup.target.starts_with("cuda") ? kAdvice : "");
  }
  subject.space = subject.target->space(planned.kernel, subject.device);
  if (std::error_code ignored; exists(setup.project, ignored)) findSchedules(subject, Project(setup.project));
  return subject;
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
