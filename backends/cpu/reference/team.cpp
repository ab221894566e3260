#include "backends/cpu/reference/team.h"

#include <algorithm>
#include <vector>

#include "backends/cpu/runtime/temper_runtime.h"
#include "core/support/stopwatch.h"

namespace temper::cpu {

double timeOnTeam(int threads, const TeamWork& work) {
  const TeamWork* address = &work;
  void* const argument = static_cast<void*>(&address);
  const auto call = [](void* const* arguments, void* /*workspace*/, int64_t thread, int64_t team) {
    (**static_cast<const TeamWork**>(arguments[0]))(static_cast<int>(thread), static_cast<int>(team));
  };
  const TemperStep step{call, &argument};
  std::vector<int64_t> stamps(2 * static_cast<size_t>(threads));
  temper_run_steps(&step, 1, nullptr, threads, stamps.data());
  std::erase(stamps, 0);
  const auto [first, last] = std::ranges::minmax(stamps);
  return static_cast<double>(std::max<int64_t>(last - first, 1)) * 1e-9;
}

double bestSeconds(const std::function<double()>& sample) {
  constexpr int kFewest = 3;
  constexpr double kSamplingSeconds = 0.06;
  const Stopwatch clock;
  double best = sample();
  for (int count = 1; count < kFewest || clock.seconds() < kSamplingSeconds; ++count) best = std::min(best, sample());
  return best;
}

}  // namespace temper::cpu
