#include "core/support/csv.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace temper {

std::string csvNumber(std::optional<double> number) { return number ? fmt::to_string(*number) : ""; }

std::string csvText(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula = first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
  std::string cell = (formula ? "'" : "") + std::string(text);
  // Some spreadsheets also split at semicolons and tabs.
  if (cell.find_first_of(",;\t\"\r\n") == cell.npos) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

}  // namespace temper
