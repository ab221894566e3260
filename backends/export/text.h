#pragma once

#include <map>
#include <string>

/// What the exports of every target share.
namespace temper::exported {

constexpr size_t kLongestName = 48;

/// The ASCII letters and digits of a user's text, with one underscore for each stretch of anything else between them.
/// It is safe in an identifier, a comment and a file's name, and may be empty.
std::string wordOf(std::string_view text);
/// Likewise, with spaces, for a comment or a README.
std::string phraseOf(std::string_view text);

/// The files of templates/, and the CPU's runtime, by name.
const std::map<std::string, std::string_view>& templates();

using Fields = std::map<std::string, std::string>;

/// A template, with each `<<name>>` replaced by that field.
std::string filled(const std::string& templateName, const Fields& fields);

}  // namespace temper::exported
