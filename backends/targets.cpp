#include "backends/targets.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/support/error.h"

#ifdef TEMPER_HAS_CPU
#include "backends/cpu/cpu_target.h"
#endif

namespace temper {
namespace {

struct Generator {
  std::string name;
  std::function<std::unique_ptr<Target>()> make;
};

std::vector<Generator> generators() {
  std::vector<Generator> all;
#ifdef TEMPER_HAS_CPU
  all.push_back({"cpu", [] { return cpu::makeTarget(); }});
  for (const std::string& isa : cpu::instructionSets()) {
    all.push_back({"cpu:" + isa, [isa] { return cpu::makeTarget(isa); }});
  }
#else
  all.push_back({"cpu", []() -> std::unique_ptr<Target> {
                   throw InputError("this Temper was built without the CPU target. Build it with -DTEMPER_CPU=ON.");
                 }});
#endif
  return all;
}

TargetInfo describe(const Generator& generator) {
  try {
    const Device device = generator.make()->localDevice(0);
    return {.name = generator.name,
            .description = fmt::format("{}, {}", device.name, device.isa),
            .available = true,
            .tunable = true,
            .threads = device.threads};
  } catch (const InputError& error) {
    return {.name = generator.name, .description = error.what(), .tunable = true};
  }
}

}  // namespace

std::vector<TargetInfo> listTargets() {
  std::vector<TargetInfo> targets;
  std::ranges::transform(generators(), std::back_inserter(targets), describe);
  targets.push_back({.name = std::string(kReferenceTarget),
                     .description = "the float64 interpreter, for checking outputs",
                     .available = true,
                     .threads = 1});
  return targets;
}

std::unique_ptr<Target> makeTarget(const std::string& name) {
  if (name == kReferenceTarget) {
    throw InputError("the reference target generates no kernels, so it only serves `temper run`. Use --target cpu.");
  }
  std::vector<std::string> names;
  for (const Generator& generator : generators()) {
    if (generator.name == name) return generator.make();
    names.push_back(generator.name);
  }
  throw InputError("this version of Temper has no target \"{}\". It has {} and {}.", name, fmt::join(names, ", "),
                   kReferenceTarget);
}

}  // namespace temper
