#pragma once

#include <span>

#include "app/cli/help.h"

namespace temper::cli {

/// `frame` is the rest of the page, in troff, with @COMMANDS@ and @VERSION@ in it.
std::string manPageOf(std::span<const CommandHelp> commands, std::string frame);

}  // namespace temper::cli
