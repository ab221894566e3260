#pragma once

#include <span>
#include <vector>

#include "core/kernel/plan.h"
#include "core/tuning/trace.h"

namespace temper {

/// Of at least one value.
double median(std::vector<double> values);

std::vector<double> ratiosOf(std::span<const double> values, std::span<const double> baseline);
/// The median of values[i] ÷ baseline[i]. Samples that were taken in turns share their noise, which cancels here.
double medianRatio(std::span<const double> values, std::span<const double> baseline);

/// Shares a pass's time between the plan's kernels. A step counts from the end of the one before it until its own last
/// thread ends, so that it is charged for the waiting that it causes.
std::vector<double> kernelTimesMs(const Plan& plan, const Trace& trace);

double msOf(const Trace& trace);

}  // namespace temper
