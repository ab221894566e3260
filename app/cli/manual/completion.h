#pragma once

#include <span>

#include "app/cli/help.h"

/// Each completes commands, their options, and the values of those: names where there is a list, and otherwise files.
namespace temper::cli {

std::string bashCompletionOf(std::span<const CommandHelp> commands);
std::string fishCompletionOf(std::span<const CommandHelp> commands);
std::string zshCompletionOf(std::span<const CommandHelp> commands);

}  // namespace temper::cli
