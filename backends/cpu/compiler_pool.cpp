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
