#pragma once

#include "app/jobs/tuning/run_recorder.h"
#include "search/session.h"

namespace temper::jobs {

/// Makes and records trials until the session ends, and stores why it did. Any Spaces and any Measurer will do.
/// `afterTrial` gives false to give up on the search, which then has no stop reason.
void runSearch(Session& session, Measurer& measurer, RunRecorder& recorder,
               const std::function<bool(const Trial&)>& afterTrial = {});

}  // namespace temper::jobs
