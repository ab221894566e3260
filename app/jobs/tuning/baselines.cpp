#include "app/jobs/tuning/baselines.h"

namespace temper::jobs {
namespace {

void addLibraryTimes(References& references, worker::KernelMeasurer& measurer, std::span<const KernelResult> results) {
  for (int kernel = 0; kernel < std::ssize(results) && !references.library.empty(); ++kernel) {
    if (results[kernel].kernel.family != Family::Contraction) continue;
    try {
      const Estimate time = measurer.libraryTime(kernel, results[kernel].defaultMs);
      references.kernels[kernel].libraryMs = time.ms;
      references.kernels[kernel].libraryInterval = time.interval;
    } catch (const worker::OutOfTime&) {
      return;
    }
  }
}

}  // namespace

Baselines::Baselines(Project& project, RunId run, const Plan& plan, TargetConnection& connection)
    : project_(project), run_(run), plan_(plan), connection_(connection), references_(project.references(run)) {}

const References& Baselines::roofline() {
  if (!references_) references_ = connection_.referencesFor(plan_);
  return *references_;
}

void Baselines::measure(TrialWorkers& workers, std::span<const KernelResult> results) {
  if (stored_) return;
  workers.withFirstWorker([&](worker::KernelMeasurer& measurer) {
    roofline();
    addLibraryTimes(*references_, measurer, results);
  });
  project_.setReferences(run_, *references_);
  stored_ = true;
}

void Baselines::setFloors(Session& session) const {
  for (int kernel = 0; stored_ && kernel < std::ssize(references_->kernels); ++kernel) {
    if (const std::optional<double> ms = references_->kernels[kernel].rooflineMs) session.setFloor(kernel, *ms);
  }
}

}  // namespace temper::jobs
