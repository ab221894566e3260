#include "core/import/messages.h"

#include <algorithm>

namespace temper {

std::string inQuotes(std::string_view name) {
  constexpr size_t kMaxShown = 200;
  return fmt::format("{:?}{}", name.substr(0, kMaxShown), name.size() > kMaxShown ? "..." : "");
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  return lower;
}

}  // namespace temper
