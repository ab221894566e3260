#include "backends/targets.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "core/support/error.h"

#ifdef TEMPER_HAS_CPU
#include "backends/cpu/cpu_target.h"
#endif
#ifdef TEMPER_HAS_CUDA
#include "backends/cuda/cuda_target.h"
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
#ifdef TEMPER_HAS_CUDA
  all.push_back({"cuda", [] { return cuda::makeTarget(); }});
#else
  all.push_back({"cuda", []() -> std::unique_ptr<Target> {
                   throw InputError("this Temper was built without the CUDA target. Build it with -DTEMPER_CUDA=ON.");
                 }});
#endif
  return all;
}

/// cuda:N or cuda:sm_NN, or else null. The GPU may be another machine's, so any number will do.
std::unique_ptr<Target> namedGpu([[maybe_unused]] std::string_view name) {
#ifdef TEMPER_HAS_CUDA
  constexpr std::string_view kPrefix = "cuda:";
  if (!name.starts_with(kPrefix)) return nullptr;
  name.remove_prefix(kPrefix.size());
  uint8_t ordinal = 0;
  const auto [end, error] = std::from_chars(name.begin(), name.end(), ordinal);
  if (error == std::errc() && end == name.end()) return cuda::makeTarget(ordinal);
  return cuda::makeArchitectureTarget(std::string(name));
#else
  return nullptr;
#endif
}

TargetInfo describe(const Generator& generator) {
  try {
    const Device device = generator.make()->localDevice(0);
    return {.name = generator.name,
            .description = descriptionOf(device),
            .available = true,
            .tunable = true,
            .threads = device.threads};
  } catch (const InputError& error) {
    return {.name = generator.name, .description = error.what(), .tunable = true};
  }
}

}  // namespace

std::string descriptionOf(const Device& device) { return fmt::format("{}, {}", device.name, device.isa); }

std::vector<TargetInfo> listTargets() {
  std::vector<TargetInfo> targets;
  std::ranges::transform(generators(), std::back_inserter(targets), describe);
#ifdef TEMPER_HAS_CUDA
  for (int ordinal = 0, count = cuda::usableGpuCount(); count > 1 && ordinal < count; ++ordinal) {
    targets.push_back(describe({fmt::format("cuda:{}", ordinal), [ordinal] { return cuda::makeTarget(ordinal); }}));
  }
#endif
  targets.push_back({.name = std::string(kReferenceTarget),
                     .description = "the float64 interpreter, for checking outputs",
                     .available = true,
                     .threads = 1});
  return targets;
}

std::vector<std::string> architectureTargets() {
  std::vector<std::string> names;
#ifdef TEMPER_HAS_CUDA
  for (const std::string& isa : cuda::architectures()) names.push_back("cuda:" + isa);
#endif
  return names;
}

std::unique_ptr<Target> makeTarget(const std::string& name) {
  if (auto gpu = namedGpu(name)) return gpu;
  if (name == kReferenceTarget) {
    throw InputError("the reference target generates no kernels, so it only serves `temper run`. Use --target cpu.");
  }
  std::vector<std::string> names;
  for (const Generator& generator : generators()) {
    if (generator.name == name) return generator.make();
    names.push_back(generator.name);
  }
  std::ranges::copy(architectureTargets(), std::back_inserter(names));
  throw InputError("this version of Temper has no target \"{}\". It has {} and {}.", name, fmt::join(names, ", "),
                   kReferenceTarget);
}

}  // namespace temper
