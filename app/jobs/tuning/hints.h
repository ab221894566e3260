#pragma once

#include "core/project/project.h"

namespace temper::jobs {

/// Starting points for a kernel from the project's best schedules: its own on this device, and then up to two of the
/// most similar kernels, or of itself on other devices. Their times are left behind.
std::vector<Hint> hintsFor(const Project& project, const Kernel& kernel, const Space& space, const Device& device);

}  // namespace temper::jobs
