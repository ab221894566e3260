#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tuning/trial.h"

namespace temper::recorded {

constexpr size_t kMostRows = 1'000'000;
constexpr size_t kMostKnobs = 64;
constexpr size_t kMostValues = 1024;  ///< Of one knob.

/// A knob's value as a file gives it.
using Value = std::variant<double, std::string>;

/// What a file holds, whatever its format.
struct Recording {
  struct Row {
    std::vector<Value> values;  ///< One for each knob.
    Outcome outcome;
  };

  std::string device;  ///< Empty if the file does not say.
  std::vector<std::string> knobs;
  std::vector<Row> rows;
  std::vector<std::string> notes;  ///< What the user should know of how it was read.
};

/// A recorded time. Throws InputError unless it is more than 0. Kernel Tuner once wrote 1e20 for a failure.
Outcome timedOrFailed(double ms, std::vector<double> samplesMs = {});

/// For a unit of time such as "ms", "µs" or "Seconds".
std::optional<double> msPerUnitOf(std::string_view unit);
/// A failure that the file describes in these words, if in any.
Failed failureFrom(const std::string& words);

/// The same for words that stand in the place of a time. Throws InputError if they may be a mistyped one.
Failed failureInPlaceOfTime(const std::string& words);

/// These throw InputError, which does not name the file.
Recording readCsv(std::string_view text);
/// A Kernel Tuner cache, finished or not, or results in the T4 format.
Recording readJson(std::string text);

/// Throws InputError past the limits.
void checkSize(size_t rows, size_t knobs);

}  // namespace temper::recorded
