#pragma once

#include <map>
#include <string>
#include <string_view>

namespace temper {

/// The text of each file in resources/models, by its name without `.json`.
const std::map<std::string, std::string_view>& builtInConfigs();

}  // namespace temper
