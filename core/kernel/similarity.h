#pragma once

#include <optional>
#include <string_view>

namespace temper {

/// How unlike two kernels are, from their canonical texts: the doublings that lie between their extents, role by role,
/// and more if they compute in other types or other terms. 0 for the same kernel, and nothing for two families.
std::optional<double> distanceBetween(std::string_view firstText, std::string_view secondText);

}  // namespace temper
