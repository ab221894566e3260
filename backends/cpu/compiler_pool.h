#pragma once

#include <list>
#include <string>
#include <vector>

#include "backends/cpu/codegen/generate.h"

namespace temper::cpu {

/// Generates kernels, and remembers the latest. LLVM uses one core, so the others compile what is expected next. They
/// have finished before `compile` returns, since a kernel is timed on every core.
class CompilerPool {
public:
  void expect(const Kernel& kernel, const Schedule& schedule, const Device& device);
  KernelObject compile(const Kernel& kernel, const Schedule& schedule, const Device& device);

  /// One for each of the plan's kernels, on as many threads as it will run on. A Fallback's is empty.
  std::vector<KernelObject> compileAll(const Plan& plan, std::span<const Schedule> schedules, const Device& device);

private:
  struct Key {
    std::string kernel;
    Schedule schedule;
    Device device;

    bool operator==(const Key&) const = default;
  };

  struct Compiled {
    Key key;
    KernelObject object;
  };

  const KernelObject* find(const Key& key) const;
  void remember(Key key, KernelObject object);

  std::vector<std::pair<Kernel, Key>> expected_;
  std::list<Compiled> latest_;
};

}  // namespace temper::cpu
