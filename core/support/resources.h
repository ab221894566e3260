#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

/// What a container or a batch job leaves this process, in either version of Linux's control groups. `root` stands
/// for "/", under which proc/ and sys/ lie.
namespace temper {

/// The physical cores that this process may run on, and at most as many as its CPU quota keeps busy.
int usableCores(const std::filesystem::path& root = "/");

/// The least that its control group, and those above it, have left. Nothing if none has a limit.
std::optional<int64_t> bytesLeftInControlGroup(const std::filesystem::path& root = "/");

}  // namespace temper
