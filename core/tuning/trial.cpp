#include "core/tuning/trial.h"

#include <algorithm>
#include <array>

#include "core/support/enum_names.h"
#include "core/support/error.h"

namespace temper {
namespace {

constexpr std::array<std::string_view, 9> kMoves{"default", "hint",   "random", "step", "repair",
                                                 "breed",   "evolve", "manual", "sweep"};

constexpr std::array<std::string_view, 4> kFailures{"compile_failed", "wrong_result", "crashed", "timed_out"};
constexpr std::array<std::string_view, 5> kStopReasons{"trials", "time", "convergence", "exhaustion", "roofline"};

}  // namespace

std::string_view statusOf(const Outcome& outcome) {
  const auto* failed = std::get_if<Failed>(&outcome);
  return failed ? kFailures.at(static_cast<size_t>(failed->kind)) : "ok";
}

Failed::Kind failureNamed(std::string_view status) {
  if (const auto kind = enumNamed<Failed::Kind>(kFailures, status)) return *kind;
  throw InputError("\"{}\" is not the status of a failed trial", status);
}

std::optional<double> msOf(const Outcome& outcome) {
  const auto* timed = std::get_if<Timed>(&outcome);
  return timed ? std::optional(timed->ms) : std::nullopt;
}

std::string_view nameOf(StopReason stopReason) { return kStopReasons.at(static_cast<size_t>(stopReason)); }

StopReason stopReasonNamed(std::string_view name) {
  if (const auto reason = enumNamed<StopReason>(kStopReasons, name)) return *reason;
  throw InputError("\"{}\" is not a way for a search to end", name);
}

std::string_view nameOf(Move move) { return kMoves.at(static_cast<size_t>(move)); }

Move moveNamed(std::string_view name) {
  if (const std::optional<Move> move = enumNamed<Move>(kMoves, name)) return *move;
  throw InputError("\"{}\" is not a move", name);
}

}  // namespace temper
