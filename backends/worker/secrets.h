#pragma once

#include <span>
#include <string>

namespace temper::worker {

/// A worker's command may hold a password or a token, and what it prints may repeat one. This takes the commands, and
/// each of their words, out of a message that may be stored.
std::string withoutCommands(std::string message, std::span<const std::string> commands);

}  // namespace temper::worker
