#pragma once

#include <string_view>

#include "core/tuning/space.h"

namespace temper {

struct Timed {
  double ms = 0;                  ///< The cost: the median ratio to the anchor, times the anchor's stored time.
  std::vector<double> samplesMs;  ///< As the clock gave them.
  std::vector<double> anchorMs;   ///< The anchor's sample beside each of those. Empty if there was no anchor.
  Figures figures;
};

struct Failed {
  enum class Kind : uint8_t { CompileFailed, WrongResult, Crashed, TimedOut };

  Kind kind = Kind::Crashed;
  std::string reason;
};

using Outcome = std::variant<Timed, Failed>;

/// "ok", "compile_failed", "wrong_result", "crashed" or "timed_out".
std::string_view statusOf(const Outcome& outcome);
/// The inverse of statusOf, for a failure. Throws InputError on any other name.
Failed::Kind failureNamed(std::string_view status);
/// The cost, unless it failed.
std::optional<double> msOf(const Outcome& outcome);

/// How a schedule came to be tried.
enum class Move : uint8_t {
  Default,
  Hint,
  Random,
  Step,    ///< From a parent to a neighbour.
  Repair,  ///< A step that had to be mended to be legal.
  Breed,   ///< CoDSA's global phase.
  Evolve,
  Manual,
  Sweep,
};

/// "default", "hint" and so on.
std::string_view nameOf(Move move);
/// The inverse of nameOf. Throws InputError on any other name.
Move moveNamed(std::string_view name);

/// Why a strategy proposed a schedule.
struct Reason {
  Move move = Move::Default;
  std::string detail;                   ///< Such as "tile_m 4 → 6".
  std::optional<int> parent;            ///< The number of the trial that it was derived from.
  std::map<std::string, double> state;  ///< The strategy's variables, such as "temperature", and its verdict.
};

/// One schedule of one kernel, tried once.
struct Trial {
  int64_t id = 0;  ///< Given by the project. It rises with time.
  int kernel = 0;  ///< An index into the model's kernels.
  int number = 0;  ///< Among the run's trials of this kernel, from 0.
  Schedule schedule;
  Reason reason;
  double progress = 0;    ///< The share of the budget that was spent when the strategy was asked.
  double proposalMs = 0;  ///< How long the strategy took to answer, with any training.
  Outcome outcome;
  double seconds = 0;  ///< How long the run had searched when the trial ended.
  /// The sum of count × best time over the kernels after this trial, once each of them has a time. With a goal, a
  /// kernel's best is the one that meets it best.
  std::optional<double> modelMs;
};

/// A search ends at whichever limit it reaches first.
struct Budget {
  std::optional<int64_t> trials;
  std::optional<double> seconds;
  /// A kernel has converged after this many trials in a row without a gain of 1%, and a search when all have.
  std::optional<int64_t> converge;
  bool automatic = false;  ///< The user set none, so the search may also end where little is left to gain.

  bool hasLimit() const { return trials || seconds || converge; }
};

/// Why a search ended.
enum class StopReason : uint8_t { Trials, Time, Convergence, Exhaustion, Roofline };

/// "trials", "time", "convergence", "exhaustion" or "roofline".
std::string_view nameOf(StopReason stopReason);
/// The inverse of nameOf. Throws InputError on any other name.
StopReason stopReasonNamed(std::string_view name);

/// A starting point from earlier work. It is measured like any other schedule.
struct Hint {
  Schedule schedule;
  std::string origin;  ///< The kernel and device that it was best for. Empty if they are this very kernel and device.
};

/// What a user chooses about a search.
struct SearchSettings {
  std::string strategy = "codsa";
  std::map<std::string, std::string> options;  ///< The strategy's, by name. Missing ones have their defaults.
  uint64_t seed = 0;
  Budget budget;
  bool reuse = true;  ///< Whether the project's best schedules seed the search.
  /// The name of the one kernel to search. The others try only their defaults and hints. Empty for all.
  std::string kernel;
  Schedule start;  ///< A first hint for that kernel. A run keeps it among its hints, and not here.
  Goal goal;
};

}  // namespace temper
