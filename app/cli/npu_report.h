#pragma once

#include "app/cli/report.h"

namespace temper::cli {

/// Adds what a simulated NPU did to a profile whose JSON already lists these kernels.
void addActivity(Report& report, const Simulation& simulation, std::span<const KernelRecord> kernels);

}  // namespace temper::cli
