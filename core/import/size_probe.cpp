#include "core/import/size_probe.h"

#include <fmt/ranges.h>

#include <chrono>
#include <set>

#include "core/import/messages.h"

namespace temper {
namespace {

using ProbeClock = std::chrono::steady_clock;
constexpr std::chrono::seconds kLongestProbing{3};

/// Tries values of one dimension.
class SizeProbe {
public:
  SizeProbe(std::function<bool(int64_t)> builds, int64_t usual, ProbeClock::time_point deadline)
      : builds_(std::move(builds)), usual_(usual), deadline_(deadline), taken_{usual} {}

  /// Empty if `asked` is not the cause.
  std::string describe(int64_t asked) {
    if (takes(asked)) return {};
    const int64_t most = std::max(asked, 4 * usual_);
    int64_t reached = usual_;
    while (reached < most && takes(std::min(2 * reached, most))) reached = std::min(2 * reached, most);
    const int64_t high = reached == most ? most : lastTaken(reached, std::min(2 * reached, most));
    const int64_t low = takes(1) ? 1 : lastTaken(usual_, 1);
    const bool gapless = (asked < low || asked > high) &&
                         std::ranges::all_of(std::array{low + 1, (low + high) / 2, high - 1},
                                             [&](int64_t value) { return low == high || takes(value); });
    if (!gapless || ProbeClock::now() > deadline_) return fmt::format("of {}, among others", fmt::join(taken_, " or "));
    if (low == high) return fmt::format("of {}, and none near it", low);
    return high == most ? fmt::format("from {} up", low) : fmt::format("from {} to {}", low, high);
  }

private:
  bool takes(int64_t value) {
    if (!taken_.contains(value) && ProbeClock::now() < deadline_ && builds_(value)) taken_.insert(value);
    return taken_.contains(value);
  }

  int64_t lastTaken(int64_t taken, int64_t refused) {
    while (std::abs(taken - refused) > 1) {
      const int64_t middle = (taken + refused) / 2;
      (takes(middle) ? taken : refused) = middle;
    }
    return taken;
  }

  std::function<bool(int64_t)> builds_;
  int64_t usual_;
  ProbeClock::time_point deadline_;
  std::set<int64_t> taken_;
};

}  // namespace

std::string sizesTaken(const std::vector<DeclaredInput>& inputs, const DimensionValues& asked,
                       const std::function<bool(const DimensionValues&)>& builds) {
  if (asked.empty()) return {};
  const std::vector<DimensionValues> guesses = guessDimensions(inputs, {});
  const auto usual = std::ranges::find_if(guesses, builds);
  if (usual == guesses.end()) return {};
  const auto deadline = ProbeClock::now() + kLongestProbing;
  std::vector<std::string> parts;
  for (const auto& [name, value] : asked) {
    const auto buildsWith = [&, &name = name](int64_t size) {
      // Dimensions that follow from this one, such as a total length, move with it.
      DimensionValues values = *usual;
      const DimensionValues before = guessDimensions(inputs, {{name, usual->at(name)}}).front();
      const DimensionValues after = guessDimensions(inputs, {{name, size}}).front();
      for (auto& [other, moved] : values) moved += after.at(other) - before.at(other);
      return builds(values);
    };
    if (usual->at(name) == 0 || ProbeClock::now() > deadline) continue;
    if (const std::string sizes = SizeProbe(buildsWith, usual->at(name), deadline).describe(value); !sizes.empty())
      parts.push_back(inQuotes(name) + ' ' + sizes);
  }
  return parts.empty() ? "" : fmt::format("It takes {}", fmt::join(parts, "; "));
}

}  // namespace temper
