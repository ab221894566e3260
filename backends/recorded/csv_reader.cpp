#include <algorithm>
#include <boost/locale/utf.hpp>
#include <map>
#include <set>

#include "backends/recorded/knob_columns.h"
#include "backends/recorded/recording.h"
#include "backends/recorded/sheet.h"
#include "core/import/messages.h"

namespace temper::recorded {
namespace {

/// For a heading such as "time_ms" or "Time (µs)". Kernel Tuner's "time" is in milliseconds.
std::optional<double> msPerUnitIn(const std::string& heading) {
  constexpr std::string_view kTime = "time";
  std::string letters = lowerCase(heading);
  // "times" is Kernel Tuner's list of repeats, and "time_s" a time in seconds.
  if (letters == "times") return std::nullopt;
  std::erase_if(letters, [](char letter) { return std::string_view(" _-()[]/\n").find(letter) != std::string::npos; });
  if (!letters.starts_with(kTime)) return std::nullopt;
  return letters == kTime ? 1 : msPerUnitOf(letters.substr(kTime.size()));
}

bool isTime(const std::string& heading) { return msPerUnitIn(heading).has_value(); }

/// The failure that a cell of this column records, if it does. A time beside a failure is that of a wrong result.
std::optional<Failed> failureIn(StatusColumn kind, const std::string& heading, const std::string& cell) {
  static const std::set<std::string> kGood{"",          "ok",       "correct",   "success",  "successful",
                                           "succeeded", "pass",     "passed",    "valid",    "verified",
                                           "done",      "complete", "completed", "finished", "measured"};
  constexpr std::array kBad{"wrong",      "incorrect", "correctness", "mismatch", "fail",    "err",
                            "invalid",    "crash",     "compil",      "runtime",  "timeout", "timed",
                            "constraint", "illegal",   "skip",        "abort",    "oom"};
  if (kind == StatusColumn::None) return std::nullopt;
  const std::string word = lowerCase(cell);
  const bool isFlag = kind != StatusColumn::Word;
  const bool set = word == "true" || word == "yes" || (isFlag && (word == "1" || word == "1.0"));
  const bool unset = word == "false" || word == "no" || (isFlag && (word == "0" || word == "0.0"));
  // The size of an error, or the value that was computed.
  const bool isFigure = !set && !unset && !lowerCase(heading).ends_with("status") && kind != StatusColumn::Success &&
                        word.find_first_not_of("0123456789+-.,e") == word.npos;
  if (isFigure) return std::nullopt;
  if (kind == StatusColumn::Failure) {
    if (set) return failureFrom(heading);
    return unset || word == "none" || kGood.contains(word) ? std::nullopt : std::optional(failureFrom(cell));
  }
  if (set || kGood.contains(word)) return std::nullopt;
  if (unset) return failureFrom("not " + heading);
  if (std::ranges::any_of(kBad, [&](const char* part) { return word.find(part) != word.npos; }))
    return failureFrom(cell);
  throw InputError("{} is {}, which could mean a success or a failure. Write ok or failed", inQuotes(heading),
                   inQuotes(cell));
}

std::string checkedText(const std::string& cell) {
  using Utf8 = boost::locale::utf::utf_traits<char>;
  for (auto next = cell.begin(); next != cell.end();) {
    if (boost::locale::utf::is_valid_codepoint(Utf8::decode(next, cell.end()))) continue;
    throw InputError("{} is not UTF-8. Save the file as \"CSV UTF-8\"", inQuotes(cell));
  }
  return cell;
}

Outcome outcomeIn(const std::string& cell, const NumberStyle& style, double msPerUnit) {
  if (const std::optional<double> time = style.numberIn(cell)) return timedOrFailed(*time * msPerUnit);
  if (cell.find_first_of("sS") != std::string::npos && isTime("time_" + cell)) {
    throw InputError("{} is a unit. Put it in the heading, as in time_ms, and remove the line", inQuotes(cell));
  }
  return failureInPlaceOfTime(cell);
}

}  // namespace

Recording readCsv(std::string_view text) {
  const std::optional<Sheet> sheet = readSheet(
      text, [](const Line& line) { return line.cells.size() > 1 && std::ranges::any_of(line.cells, isTime); });
  if (!sheet) throw InputError("no header was found. It needs a column for each knob, and one named time_ms");
  const std::vector<std::string>& names = sheet->header.cells;
  if (std::ranges::count_if(names, isTime) > 1) {
    throw InputError("line {}: more than one column is a time. Keep one", sheet->header.number);
  }
  const size_t timeColumn = std::ranges::find_if(names, isTime) - names.begin();
  const double msPerUnit = msPerUnitIn(names[timeColumn]).value();
  std::vector<StatusColumn> kinds(names.size());
  std::ranges::transform(names, kinds.begin(), statusColumnOf);

  Recording recording;
  const std::vector<size_t> knobs = knobColumns(*sheet, timeColumn, recording.notes);
  for (const size_t column : knobs) recording.knobs.push_back(checkedText(names[column]));
  std::vector<size_t> numeric = knobs;
  numeric.push_back(timeColumn);
  const NumberStyle style(*sheet, numeric);

  const auto rowOf = [&](const Line& line) {
    if (line.cells.size() > names.size()) {
      throw InputError("it has {} cells, and the header has {}{}", line.cells.size(), names.size(),
                       sheet->delimiter == ',' ? ". With decimal commas, separate the cells by semicolons" : "");
    }
    Recording::Row row;
    for (const size_t column : knobs) {
      const std::string& cell = line.cell(column);
      if (cell.empty())
        throw InputError("it has no value for {}. {}", inQuotes(names[column]),
                         std::ranges::count(names, "kernel") > 0
                             ? "A space is of one kernel: export its trials with --kernel"
                             : "Fill it in, or remove the line");
      const std::optional<double> number = style.numberIn(cell);
      row.values.push_back(number ? Value(*number) : Value(checkedText(cell)));
    }
    row.outcome = outcomeIn(line.cell(timeColumn), style, msPerUnit);
    for (size_t column = 0; column < names.size() && msOf(row.outcome); ++column) {
      if (const auto failure = failureIn(kinds[column], names[column], line.cell(column))) row.outcome = *failure;
    }
    return row;
  };
  for (const Line& line : sheet->rows) {
    recording.rows.push_back(within([&] { return fmt::format("line {}", line.number); }, [&] { return rowOf(line); }));
  }
  return recording;
}

}  // namespace temper::recorded
