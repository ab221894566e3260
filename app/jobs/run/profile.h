#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// Times `repeat` forward passes on the first sample, or on seeded inputs, after one to warm up, and stores the result.
/// On a simulator it is one pass of timing simulation.
ProfileId profile(const Setup& setup, ScheduleSet schedules, int repeat, const Control& control);

}  // namespace temper::jobs
