#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

/// The budget of a search that is given none: this long, or this many trials for each kernel, whichever ends first.
constexpr double kDefaultSeconds = 60;
constexpr int64_t kDefaultTrialsPerKernel = 200;

/// That of a search of plans.
constexpr double kDefaultPlanSeconds = 240;

Budget defaultBudget(int64_t kernels);

/// The budget that lets a run go on for `more`.
Budget extended(const RunRecord& run, Budget more);

/// Spells out every option, so that a run still replays when a later version has other defaults. Throws InputError for
/// a bad strategy, option or budget.
SearchSettings completed(SearchSettings settings);

/// Searches, measures the finalists again, confirms them on the whole model, and stores the best schedules and a
/// profile. A recorded space is only searched. If it throws once the run exists, the run is stored as stopped or
/// failed, and can be resumed.
RunId tune(const Setup& setup, const SearchSettings& settings, const Control& control);

/// Continues a run where it ended. The workload, target and threads are the run's own, whatever `setup` says. A budget
/// with any limit replaces the run's, and counts what the run has already spent.
void resume(const Setup& setup, RunId run, const Budget& budget, const Control& control);

}  // namespace temper::jobs
