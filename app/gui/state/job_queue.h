#pragma once

#include <nlohmann/json.hpp>

#include "app/gui/state/background.h"
#include "app/gui/support/appearance.h"
#include "app/jobs/job.h"

namespace temper::gui {

/// Something that measures or simulates, and so must have the machine to itself.
struct Job {
  using Work = std::function<Continuation(const jobs::Control&)>;

  LiveText title;
  Work work;
  /// What goes on with the job after a pause, once it has made this run. A job without it starts again.
  std::function<Work(RunId)> resumption;
  std::optional<RunId> run;  ///< The stored run that it continues.
  nlohmann::json recipe;     ///< With which a later window asks for it again.
};

/// Does jobs one after another, off the GUI thread. Destroying it stops the current job and waits for it.
class JobQueue : public QObject {
  Q_OBJECT

public:
  explicit JobQueue(QObject* parent = nullptr);

  ~JobQueue() override { abandon(); }

  bool busy() const { return running_; }
  bool stopping() const { return running_ && stop_.stop_requested(); }
  bool paused() const { return paused_; }
  bool idle() const { return jobs_.empty(); }
  /// The first is the current one, or the one that is paused.
  const std::deque<Job>& jobs() const { return jobs_; }
  const jobs::Progress& progress() const { return progress_; }

  void add(Job job);
  /// Ends the current job as `stop` does, but keeps it first in the queue, which waits. Its run's clock stands still.
  void pause();
  void resume();
  /// Whatever `fill` adds to an idle queue waits, as after a pause.
  void addPaused(const std::function<void()>& fill);
  /// Ends the first job, with its work saved, and goes on to the next.
  void stop() { remove(0); }
  void remove(size_t position);
  void clear();
  /// Stops the current job, and waits for it. Nothing may be asked of the queue after this.
  void abandon();
  /// For the current job to hand the GUI thread a part of its result.
  void post(Continuation continuation) { thread_.post(std::move(continuation)); }

signals:
  /// A job has come, gone, progressed or been asked to stop.
  void changed();
  /// The current job works on this run from now on.
  void reached(temper::RunId run);
  void ended();
  void failed(const QString& message);
  /// What the user should know of how a file was read.
  void noted(const QString& message);

private:
  void startNext();
  void receive(const jobs::Progress& progress);
  void finish(const Continuation& continuation, bool interrupted);

  std::deque<Job> jobs_;
  bool paused_ = false;
  bool filling_ = false;
  bool keepFirst_ = false;  ///< It is being stopped for a pause.
  jobs::Progress progress_;
  bool running_ = false;
  /// Its own, because a job that is stopped still ends with a continuation, unlike a task that is cancelled.
  std::stop_source stop_;
  Background thread_;
};

}  // namespace temper::gui
