#include "app/jobs/tuning/search_loop.h"

namespace temper::jobs {

void runSearch(Session& session, Measurer& measurer, RunRecorder& recorder,
               const std::function<bool(const Trial&)>& afterTrial) {
  const auto seconds = [&] { return recorder.seconds(); };
  const double start = session.progress(seconds());
  const Stopwatch searching;
  recorder.report(Phase::Searching, start);
  while (const std::optional<Trial> trial = session.step(measurer, seconds)) {
    const double spent = session.progress(seconds());
    recorder.addTrial(
        *trial, spent,
        spent > start ? std::optional(searching.seconds() * (1 - spent) / (spent - start)) : std::nullopt);
    if (afterTrial && !afterTrial(*trial)) return;
  }
  recorder.endSearch(session.stopReason());
}

}  // namespace temper::jobs
