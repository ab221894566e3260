#include "backends/cpu/compiler_pool.h"

#include <algorithm>
#include <future>
#include <utility>

#include "core/kernel/text.h"
#include "core/support/error.h"
#include "core/tuning/measurer.h"

namespace temper::cpu {

void CompilerPool::expect(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  Key key{canonicalText(kernel), schedule, device};
  if (!find(key) && std::ssize(expected_) < kMostAhead) expected_.emplace_back(kernel, std::move(key));
}

KernelObject CompilerPool::compile(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  const std::vector<std::pair<Kernel, Key>> expected = std::exchange(expected_, {});
  Key key{canonicalText(kernel), schedule, device};
  if (const KernelObject* known = find(key)) return *known;

  std::vector<std::future<KernelObject>> others;
  for (const auto& next : expected) {
    others.push_back(std::async(std::launch::async,
                                [&next] { return generate(next.first, next.second.schedule, next.second.device); }));
  }
  KernelObject object = generate(kernel, schedule, device);
  remember(std::move(key), object);
  for (size_t other = 0; other < others.size(); ++other) {
    try {
      remember(expected[other].second, others[other].get());
    } catch (const RunError&) {
      continue;  // It fails again, and is reported, when its turn comes.
    }
  }
  return object;
}

std::vector<KernelObject> CompilerPool::compileAll(const Plan& plan, std::span<const Schedule> schedules,
                                                   const Device& device) {
  std::vector<KernelObject> objects(plan.kernels.size());
  std::vector<std::pair<size_t, Key>> missing;
  for (size_t index = 0; index < objects.size(); ++index) {
    if (plan.kernels[index].kernel.family == Family::Fallback) continue;
    Key key{canonicalText(plan.kernels[index].kernel), schedules[index], device};
    if (const KernelObject* known = find(key)) {
      objects[index] = *known;
    } else {
      missing.emplace_back(index, std::move(key));
    }
  }
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t turn = next++; turn < missing.size(); turn = next++) {
      const size_t index = missing[turn].first;
      objects[index] = generate(plan.kernels[index].kernel, schedules[index], device);
    }
  };
  std::vector<std::future<void>> helpers;
  while (std::ssize(helpers) + 1 < std::min<int64_t>(device.threads, std::ssize(missing)))
    helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
  for (auto& [index, key] : missing) remember(std::move(key), objects[index]);
  return objects;
}

const KernelObject* CompilerPool::find(const Key& key) const {
  const auto found = std::ranges::find(latest_, key, &Compiled::key);
  return found == latest_.end() ? nullptr : &found->object;
}

void CompilerPool::remember(Key key, KernelObject object) {
  // Enough that a search's finalists are still here. Each takes some 10 kB.
  constexpr size_t kMostKept = 1024;
  latest_.push_front({std::move(key), std::move(object)});
  if (latest_.size() > kMostKept) latest_.pop_back();
}

}  // namespace temper::cpu
