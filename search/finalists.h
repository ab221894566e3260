#pragma once

#include <functional>
#include <span>

#include "core/tuning/measurer.h"
#include "core/tuning/speedup.h"

namespace temper {

struct Choice {
  Schedule schedule;
  double ms = 0;
  std::string note;                  ///< Why it is not the fastest trial, if it is not.
  std::optional<Interval> interval;  ///< Of its new time, against the default's.
};

/// Is told of each new measurement of a trial's schedule.
using FinalistRecorder = std::function<void(const Trial&, const Outcome&)>;

/// How many schedules are measured again, at most, after this many trials of a kernel.
int64_t finalistsAfter(int64_t trials);

/// Chooses among one kernel's trials. The fastest of many noisy timings is usually a lucky one, so the few fastest, and
/// the earlier best, are measured again at length, and only those new times count. The default stays unless it is
/// clearly beaten. Gives nothing if no schedule works.
std::optional<Choice> chooseFinalist(std::span<const Trial> trials, const Space& space, Measurer& measurer,
                                     const FinalistRecorder& record);

/// Where times are exact, the fastest trial that passes its check as a finalist. Nothing if the first few all fail.
std::optional<Choice> chooseFastest(std::span<const Trial> trials, Measurer& measurer, const FinalistRecorder& record);

}  // namespace temper
