#pragma once

#include <cstdint>
#include "backends/recorded/sheet.h"

namespace temper::recorded {

/// How a column says whether a row's schedule worked. Such a column is never a knob.
enum class StatusColumn : uint8_t {
  None,
  Word,     ///< "ok" or "wrong". A number there is a result, or a code that could mean either.
  Success,  ///< A flag that is set if it did.
  Failure,  ///< A flag that is set, or a message that is there, if it did not.
};
StatusColumn statusColumnOf(const std::string& heading);

/// The named columns but for the time and those that would give it away: a result such as GFLOP/s, a status, or a row's
/// number. Adds a note for each that it leaves out, or keeps in doubt. Throws InputError if there are too many.
std::vector<size_t> knobColumns(const Sheet& sheet, size_t timeColumn, std::vector<std::string>& notes);

}  // namespace temper::recorded
