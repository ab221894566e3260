#include "core/import/messages.h"

#include <algorithm>

namespace temper {

std::string inQuotes(std::string_view name) {
  constexpr size_t kMaxShown = 200;
  return fmt::format("{:?}{}", clipped(name, kMaxShown), name.size() > kMaxShown ? "..." : "");
}

std::string_view clipped(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xc0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string withoutSpaces(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kSpaces) + 1));
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  return lower;
}

}  // namespace temper
