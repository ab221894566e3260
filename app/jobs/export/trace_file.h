#pragma once

#include "core/project/project.h"

namespace temper::jobs {

/// Throws InputError unless a trace can go to this path: its folder exists, and any file there is an earlier trace.
void checkTracePath(const std::filesystem::path& path);

/// Writes a profile's median pass in Chrome's trace format, which Perfetto opens.
void writeTrace(const Project& project, ProfileId profile, const std::filesystem::path& path);

}  // namespace temper::jobs
