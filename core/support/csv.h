#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace temper {

/// Without this byte order mark, Excel would not read a file as UTF-8.
constexpr std::string_view kCsvStart = "\xef\xbb\xbf";

/// In full. A missing one is an empty cell.
std::string csvNumber(std::optional<double> number);

/// A cell of text for a CSV file, in quotes where it needs them. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front. Numbers need none of this.
std::string csvText(std::string_view text);

}  // namespace temper
