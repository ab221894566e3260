#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace temper {

/// The whole text as a decimal number from `low` to `high`, in any locale.
template <typename Number, typename Bound>
std::optional<Number> numberWithin(std::string_view text, Bound low, Bound high) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const bool inRange = static_cast<Bound>(value) >= low && static_cast<Bound>(value) <= high;
  return error == std::errc() && end == text.end() && inRange ? std::optional(value) : std::nullopt;
}

/// For a message that says what was expected.
template <typename Number>
constexpr std::string_view kKindOfNumber = std::is_integral_v<Number> ? "whole number" : "number";

}  // namespace temper
