#pragma once

#include <string>
#include <string_view>

#include "core/support/error.h"

namespace temper {

/// A name from a file, in quotes, on one line and of a readable length.
std::string inQuotes(std::string_view name);

/// At most `bytes` of the start of the text, cut between UTF-8 characters.
std::string_view clipped(std::string_view text, size_t bytes);

std::string lowerCase(std::string_view text);
/// Without the white space around it.
std::string withoutSpaces(std::string_view text);

/// Runs `work`, and puts the place that `where` gives in front of the message of any InputError.
template <typename Where, typename Work>
auto within(Where where, Work work) {
  try {
    return work();
  } catch (InputError& error) {
    // Changed in place, so that the error keeps its type.
    error = InputError("{}: {}", where(), error.what());
    throw;
  }
}

}  // namespace temper
