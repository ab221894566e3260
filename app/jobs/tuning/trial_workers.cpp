#include "app/jobs/tuning/trial_workers.h"

#include "app/jobs/evaluation/policy.h"

namespace temper::jobs {

TrialWorkers::TrialWorkers(TargetConnection& connection, std::span<const PlannedKernel> kernels,
                           std::vector<Schedule> anchors)
    : connection_(connection),
      kernels_(kernels),
      anchors_(std::move(anchors)),
      first_(connection.worker(), kernels, anchors_) {}

void TrialWorkers::startPool(const worker::WorkerPool::Note& note) {
  const std::vector<worker::Worker*> workers = connection_.workers();
  if (workers.size() == 1) return;
  connection_.worker().setSparesLent(true);
  pool_.emplace(workers, kernels_, anchors_, note);
}

void TrialWorkers::stopPool() {
  if (!pool_) return;
  pool_.reset();
  for (worker::Worker* other : connection_.workers()) {
    if (other == &connection_.worker()) continue;
    if (!helper_ && connection_.policy().confirmsWithHelper() && other->running()) {
      helper_ = other;
    } else {
      other->terminate();
    }
  }
  connection_.worker().setSparesLent(false);
}

void TrialWorkers::withFirstWorker(const std::function<void(worker::KernelMeasurer&)>& work) {
  if (!pool_) return work(first_);
  pool_->whileIdle([&] {
    // In case the first worker is lost, it borrows another's command.
    connection_.worker().setSparesLent(false);
    work(first_);
    connection_.worker().setSparesLent(true);
  });
}

void TrialWorkers::forgetExpected() {
  if (pool_) pool_->forgetExpected();
}

WorkerMemory TrialWorkers::memory() const {
  if (pool_) return {pool_->memory(), pool_->deviceBytes()};
  return {connection_.worker().memory(), connection_.worker().deviceBytes()};
}

}  // namespace temper::jobs
