#include "backends/recorded/recording.h"

#include <algorithm>
#include <cctype>

#include "core/import/messages.h"

namespace temper::recorded {

Outcome timedOrFailed(double ms, std::vector<double> samplesMs) {
  constexpr double kNever = 1e20;
  if (!(ms > 0)) throw InputError("a time must be more than 0, not {}. Leave it empty for a failure", ms);
  if (ms >= kNever) return failureFrom("");
  return Timed{.ms = ms, .samplesMs = std::move(samplesMs)};
}

std::optional<double> msPerUnitOf(std::string_view unit) {
  const std::string name = lowerCase(unit);
  for (const auto& [symbol, ms] :
       {std::pair("s", 1e3), {"ms", 1}, {"us", 1e-3}, {"µs", 1e-3}, {"μs", 1e-3}, {"ns", 1e-6}}) {
    if (name == symbol || name == symbol + std::string("ec")) return ms;
  }
  // The benchmark hub's own files say "miliseconds".
  for (const auto& [start, ms] : {std::pair("sec", 1e3), {"mil", 1}, {"mic", 1e-3}, {"nan", 1e-6}}) {
    if (name.starts_with(start) && name.find("sec") != name.npos) return ms;
  }
  return std::nullopt;
}

Failed failureFrom(const std::string& words) {
  const std::string lower = lowerCase(words);
  const auto says = [&](const char* part) { return lower.find(part) != std::string::npos; };
  return {.kind = says("compil")                     ? Failed::Kind::CompileFailed
                  : says("correct") || says("wrong") ? Failed::Kind::WrongResult
                  : says("timeout") || says("timed") ? Failed::Kind::TimedOut
                                                     : Failed::Kind::Crashed,
          .reason = words.empty() ? "recorded without a time" : "recorded as " + inQuotes(words)};
}

Failed failureInPlaceOfTime(const std::string& words) {
  const auto mayBeDigit = [](unsigned char byte) { return std::isdigit(byte) != 0 || isascii(byte) == 0; };
  // A spreadsheet's errors, such as #DIV/0!, are words too.
  if (std::ranges::none_of(words, mayBeDigit) || words.starts_with('#')) return failureFrom(words);
  throw InputError("the time {} is not a number. Leave it empty for a failure", inQuotes(words));
}

void checkSize(size_t rows, size_t knobs) {
  if (rows > kMostRows) throw InputError("it has more than {} rows, which is the limit", kMostRows);
  if (knobs > kMostKnobs) throw InputError("it has {} knobs, and the limit is {}", knobs, kMostKnobs);
}

}  // namespace temper::recorded
