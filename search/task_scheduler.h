#pragma once

#include "search/history.h"

/// How a budget is shared between kernels.
namespace temper {

/// A kernel gets this many trials in a row, so that what a worker has prepared for it is used more than once.
constexpr int kRoundTrials = 8;

/// The time that the whole model can expect to save from one more round on a kernel that it calls `weight` times.
/// `floorMs` is a time that no schedule beats. Infinite while none of the kernel's schedules has worked.
double expectedGainMs(const History& history, double weight, double floorMs);

}  // namespace temper
