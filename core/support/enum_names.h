#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace temper {

/// The enumerator whose name this is, where `names` lists them in their order from 0.
template <typename Enum>
std::optional<Enum> enumNamed(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace temper
