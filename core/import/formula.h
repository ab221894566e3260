#pragma once

#include "core/import/dimensions.h"

namespace temper {

/// The value of a dimension that is named by a formula, such as "past_sequence_length + 1" or "2*s0//4". Gives nothing
/// if the text is not a formula over `values`.
std::optional<int64_t> evaluateFormula(std::string_view text, const DimensionValues& values);

}  // namespace temper
