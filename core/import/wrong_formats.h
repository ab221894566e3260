#pragma once

#include <string_view>

namespace temper {

/// Without the byte order mark and the white space that editors put in front.
std::string_view textIn(std::string_view bytes);
/// Throws InputError for the files that people end up with in place of a model, such as a Git LFS pointer.
void refuseWrongFormats(std::string_view bytes);

}  // namespace temper
