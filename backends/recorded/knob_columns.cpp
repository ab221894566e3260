#include "backends/recorded/knob_columns.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "backends/recorded/recording.h"
#include "core/import/messages.h"

namespace temper::recorded {
namespace {

size_t distinctRows(const Sheet& sheet, std::span<const size_t> columns) {
  std::set<std::string> seen;
  for (const Line& line : sheet.rows) {
    std::string key;
    for (const size_t column : columns) key.append(line.cell(column)).push_back('\0');
    seen.insert(std::move(key));
  }
  return seen.size();
}

/// Nine in ten are enough, since some schedules may have been measured twice.
bool tellRowsApart(const Sheet& sheet, std::span<const size_t> some, std::span<const size_t> all) {
  return 10 * distinctRows(sheet, some) >= 9 * distinctRows(sheet, all);
}

bool hasOwnValueInMostRows(const Sheet& sheet, size_t column) {
  constexpr size_t kFewestToTell = 8;
  return sheet.rows.size() >= kFewestToTell && 2 * distinctRows(sheet, {&column, 1}) > sheet.rows.size();
}

/// Whether the column alone says which rows have a time.
bool tellsFailures(const Sheet& sheet, size_t column, size_t timeColumn) {
  std::map<std::string_view, bool> timedByValue;
  std::set<bool> outcomes;
  for (const Line& line : sheet.rows) {
    const std::string& time = line.cell(timeColumn);
    const bool timed = time.find_first_of("0123456789") != std::string::npos && !time.starts_with('#');
    if (timedByValue.try_emplace(line.cell(column), timed).first->second != timed) return false;
    outcomes.insert(timed);
  }
  return outcomes.size() == 2;
}

}  // namespace

StatusColumn statusColumnOf(const std::string& heading) {
  static const std::regex kFailure(
      R"(((is|has)[ _-]?)?(fail(ed|ure)?|errors?|wrong|invalid|incorrect)([ _-]?(status|message|msg|reason))?\??)");
  static const std::regex kSuccess(R"(((is|has)[ _-]?)?(correct(ness)?|valid|verified|passed|success(ful)?|ok)\??)");
  static const std::regex kWord(".*status|invalidity|result|outcome|verdict");
  constexpr size_t kLongest = 100;  // std::regex recurses for each character.
  const std::string name = lowerCase(heading.substr(0, kLongest));
  if (std::regex_match(name, kFailure)) return StatusColumn::Failure;
  if (std::regex_match(name, kSuccess)) return StatusColumn::Success;
  return std::regex_match(name, kWord) ? StatusColumn::Word : StatusColumn::None;
}

std::vector<size_t> knobColumns(const Sheet& sheet, size_t timeColumn, std::vector<std::string>& notes) {
  const std::vector<std::string>& names = sheet.header.cells;
  std::vector<size_t> named;
  for (size_t column = 0; column < names.size(); ++column) {
    if (column != timeColumn && !names[column].empty() && statusColumnOf(names[column]) == StatusColumn::None)
      named.push_back(column);
  }
  checkSize(0, named.size());

  std::vector<size_t> knobs = named;
  const auto leaveOut = [&](const auto& suspect, bool evenIfRowsMerge = false) {
    std::vector<size_t> rest = knobs;
    if (std::erase_if(rest, suspect) == 0 || rest.empty()) return;
    if (evenIfRowsMerge || tellRowsApart(sheet, rest, knobs)) knobs = rest;
  };
  const auto trails = [&](size_t column) { return column > timeColumn && named.front() < timeColumn; };
  leaveOut([&](size_t column) { return trails(column) && hasOwnValueInMostRows(sheet, column); }, true);
  leaveOut([&](size_t column) { return hasOwnValueInMostRows(sheet, column); });
  leaveOut(trails);
  leaveOut([&](size_t column) { return tellsFailures(sheet, column, timeColumn); });

  for (const size_t column : named) {
    if (std::ranges::count(knobs, column) == 0) {
      notes.push_back(fmt::format("the column {} is taken for a result, and not for a knob.", inQuotes(names[column])));
    } else if (trails(column)) {
      notes.push_back(
          fmt::format("the column {} is taken for a knob. If it is a result, remove it.", inQuotes(names[column])));
    }
  }
  return knobs;
}

}  // namespace temper::recorded
