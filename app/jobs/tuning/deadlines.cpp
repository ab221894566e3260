#include "app/jobs/tuning/deadlines.h"

#include <cmath>

namespace temper::jobs {

Deadlines::Deadlines(const RunRecorder& recorder, TargetConnection& connection)
    : recorder_(recorder), connection_(connection), limit_(recorder.run().settings.budget.seconds) {}

double Deadlines::secondsLeft() const { return limit_ ? limit_->end() - recorder_.seconds() : INFINITY; }

void Deadlines::keep(double seconds) { set(limit_ ? std::optional(limit_->end() - seconds) : std::nullopt); }

void Deadlines::endTrialsBefore(double secondsAfterSearch) {
  if (limit_) set(limit_->lastTrialEnd(secondsAfterSearch));
}

void Deadlines::set(std::optional<double> runSeconds) {
  for (worker::Worker* worker : connection_.workers())
    worker->setDeadline(runSeconds ? std::optional(*runSeconds - recorder_.seconds()) : std::nullopt);
}

}  // namespace temper::jobs
