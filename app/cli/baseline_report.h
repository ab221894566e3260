#pragma once

#include "app/cli/report.h"

/// The parts of a report that set a result beside something else. Each adds to both the JSON and the text.
namespace temper::cli {

/// Against FP32.
void addPrecisionCost(Report& report, const std::optional<PrecisionCost>& cost);

/// Against the library and the roofline. The report must already have its `kernels`.
void addReferences(Report& report, const std::optional<References>& references, std::span<const KernelResult> results);

}  // namespace temper::cli
