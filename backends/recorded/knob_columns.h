#pragma once

#include "backends/recorded/sheet.h"

namespace temper::recorded {

/// Whether a column of this heading says if a row's schedule worked. It is never a knob.
bool isStatus(const std::string& heading);

/// The named columns but for the time and those that would give it away: a result such as GFLOP/s, a status, or a row's
/// number. Adds a note for each that it leaves out, or keeps in doubt. Throws InputError if there are too many.
std::vector<size_t> knobColumns(const Sheet& sheet, size_t timeColumn, std::vector<std::string>& notes);

}  // namespace temper::recorded
