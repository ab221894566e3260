#pragma once

#include "app/jobs/target_connection.h"
#include "app/jobs/tuning/run_recorder.h"
#include "backends/worker/worker_pool.h"

namespace temper::jobs {

/// The Measurer of a run's trials and finalists: a pool of all the connection's workers while they are lent to it, and
/// otherwise the first worker alone.
class TrialWorkers final : public Measurer {
public:
  /// The connection and the kernels must outlive it. `anchors` has the default schedule of each.
  TrialWorkers(TargetConnection& connection, std::span<const PlannedKernel> kernels, std::vector<Schedule> anchors);

  /// Does nothing if there is only one worker. `note` tells of one that is lost.
  void startPool(const worker::WorkerPool::Note& note);
  bool pooled() const { return pool_.has_value(); }
  /// Ends all workers but the first, and but a helper if the policy confirms with one.
  void stopPool();
  /// Null if none was kept.
  worker::Worker* helper() const { return helper_; }

  /// Calls `work` with the first worker's own measurer, while the others are idle.
  void withFirstWorker(const std::function<void(worker::KernelMeasurer&)>& work);
  /// Drops what was expected and has not begun.
  void forgetExpected();
  WorkerMemory memory() const;

  Outcome measure(const Candidate& candidate) override { return active().measure(candidate); }
  void expect(const Candidate& candidate) override { active().expect(candidate); }
  int width() const override { return active().width(); }
  int lookahead() const override { return active().lookahead(); }
  int idleCores() const override { return active().idleCores(); }

private:
  Measurer& active() { return pool_ ? static_cast<Measurer&>(*pool_) : first_; }
  const Measurer& active() const { return pool_ ? static_cast<const Measurer&>(*pool_) : first_; }

  TargetConnection& connection_;
  std::span<const PlannedKernel> kernels_;
  std::vector<Schedule> anchors_;
  worker::KernelMeasurer first_;
  std::optional<worker::WorkerPool> pool_;
  worker::Worker* helper_ = nullptr;
};

}  // namespace temper::jobs
