#pragma once

#include <string>
#include <string_view>

namespace temper {

/// A cell of text for a CSV file, in quotes where it needs them. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front. Numbers need none of this.
std::string csvText(std::string_view text);

}  // namespace temper
