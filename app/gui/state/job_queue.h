#pragma once

#include "app/gui/state/background.h"
#include "app/jobs/job.h"

namespace temper::gui {

/// Something that measures or simulates, and so must have the machine to itself.
struct Job {
  using Work = std::function<Continuation(const jobs::Control&)>;

  QString title;
  Work work;
  /// What goes on with the job after a pause, once it has made this run. A job without it starts again.
  std::function<Work(RunId)> resumption;
  std::optional<RunId> run;  ///< The stored run that it continues.
};

/// Does jobs one after another, off the GUI thread. Destroying it stops the job in hand and waits for it.
class JobQueue : public QObject {
  Q_OBJECT

public:
  explicit JobQueue(QObject* parent = nullptr);

  bool busy() const { return thread_.joinable(); }
  bool stopping() const { return busy() && thread_.get_stop_token().stop_requested(); }
  bool paused() const { return paused_; }
  bool idle() const { return jobs_.empty(); }
  /// The first is the one in hand, or the one that is paused.
  const std::deque<Job>& jobs() const { return jobs_; }
  const jobs::Progress& progress() const { return progress_; }

  void add(Job job);
  /// Ends the job in hand as `stop` does, but keeps it first in the queue, which waits. Its run's clock stands still.
  void pause();
  void carryOn();
  /// Ends the first job, with its work saved, and goes on to the next.
  void stop() { remove(0); }
  void remove(size_t position);
  void clear();
  /// Stops the job in hand, and waits for it. Nothing may be asked of the queue after this.
  void abandon() { thread_ = {}; }
  /// For the job in hand to hand the GUI thread a part of its result.
  void post(Continuation continuation) { mailbox_.post(std::move(continuation)); }

signals:
  /// A job has come, gone, progressed or been asked to stop.
  void changed();
  /// The job in hand works on this run from now on.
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
  bool keepFirst_ = false;  ///< It is being stopped for a pause.
  jobs::Progress progress_;
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace temper::gui
