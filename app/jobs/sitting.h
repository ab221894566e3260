#pragma once

#include <set>
#include "app/jobs/confirm.h"
#include "app/jobs/site.h"
#include "app/jobs/time_limit.h"
#include "backends/worker/crew.h"
#include "core/support/stopwatch.h"
#include "search/session.h"

namespace temper::jobs {

/// One stretch of work on a run that this process owns, from its last stored trial until it is done or stops.
class Sitting {
public:
  /// All of these must outlive it. `spaces` has one for each of the model's kernels.
  Sitting(Project& project, RunId run, const Setup& setup, const Model& model, std::span<const Space> spaces,
          Site& site, const Control& control);

  /// However it ends, the run's status says so.
  void work();

private:
  void planTime();
  void setDeadline(std::optional<double> runSeconds);
  /// Sets the deadline so that this much time is kept for the work that follows.
  void keepTime(double seconds);
  double confirmationSeconds();

  void formCrew();
  void dismissCrew();
  Measurer& trialMeasurer() { return crew_ ? static_cast<Measurer&>(*crew_) : measurer_; }

  void search();
  void makeTrials(Session& session);
  void setFloors(Session& session) const;
  void leaveTimeToClose(Session& session);
  bool canSpareTimeForReferences() const;
  void measureReferences();
  References referencesOfFirstWorker();
  void chooseFinalists();
  void chooseFinalistOf(int kernel);
  void settleUnmeasured(int kernel);
  void useDefault(int kernel, std::span<const Trial> trials);
  std::optional<Confirmed> confirmInTime();
  bool searchWasDisturbed() const;
  void conclude();
  void storeBestSchedules();
  std::string whyUnconfirmed() const;

  std::vector<Trial> trialsOf(int kernel) const;
  double seconds() const { return run_.seconds + clock_.seconds(); }
  void report(Phase phase, std::optional<double> fraction = {}, std::optional<double> secondsLeft = {});
  void sampleMemory();
  void end(RunStatus status, const std::string& message);

  Project& project_;
  const Setup& setup_;
  const Model& model_;
  std::span<const Space> spaces_;
  Site& site_;
  const Control& control_;
  RunRecord run_;  ///< As it stood at the start.
  std::vector<KernelResult> results_;
  std::vector<Trial> trials_;
  worker::KernelMeasurer measurer_;
  std::optional<worker::Crew> crew_;  ///< For the trials and the finalists, if there are several workers.
  worker::Worker* helper_ = nullptr;  ///< One of those, which stays for a simulator's confirmation.
  Stopwatch clock_;
  Progress progress_;
  double sampledSeconds_ = -1;
  int64_t bytesBeforeSearch_ = 0;
  bool hasReferences_;
  std::optional<References> roofline_;  ///< All but the library's times.
  std::optional<TimeLimit> limit_;
  std::set<int> unsettled_;              ///< The kernels whose finalists there was no time for.
  std::optional<std::string> shortage_;  ///< Of memory or time, for the confirmation.
  double reservedSeconds_ = 0;
  std::optional<double> loadSeconds_;
  double reservedAtSeconds_ = -1;
};

}  // namespace temper::jobs
