#include "core/tuning/trial.h"

#include <algorithm>
#include <array>

#include "core/support/error.h"

namespace temper {
namespace {

constexpr std::array<std::string_view, 4> kFailures{"compile_failed", "wrong_result", "crashed", "timed_out"};

}  // namespace

std::string_view statusOf(const Outcome& outcome) {
  const auto* failed = std::get_if<Failed>(&outcome);
  return failed ? kFailures.at(static_cast<size_t>(failed->kind)) : "ok";
}

Failed::Kind failureNamed(std::string_view status) {
  const auto* found = std::ranges::find(kFailures, status);
  if (found == kFailures.end()) throw InputError("\"{}\" is not the status of a failed trial", status);
  return static_cast<Failed::Kind>(found - kFailures.begin());
}

std::optional<double> msOf(const Outcome& outcome) {
  const auto* timed = std::get_if<Timed>(&outcome);
  return timed ? std::optional(timed->ms) : std::nullopt;
}

}  // namespace temper
