#pragma once

#include <QFutureWatcher>
#include <QPromise>
#include <QThreadPool>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>

namespace temper::gui {

/// What the GUI thread does with the result of work on another thread.
using Continuation = std::function<void()>;

/// Calls `work`. If that throws, the continuation gives `fail` a message for the user, or does nothing if it was
/// interrupted.
Continuation attempt(const std::function<Continuation()>& work, const std::function<void(const QString&)>& fail);

/// Runs tasks off the GUI thread, one at a time and in order. Destroying it stops the current task and waits for it.
class Background : public QObject, private QRunnable {
  Q_OBJECT

public:
  using Work = std::function<Continuation(const std::stop_token&)>;

  explicit Background(QObject* parent = nullptr);
  ~Background() override;

  bool busy() const { return running_; }
  /// After all earlier tasks.
  void append(Work work);
  /// In place of all earlier tasks, whose continuations never run.
  void replace(Work work);
  void cancel();
  /// Blocks until the current task has returned.
  void wait();
  /// For the current task to report progress. The GUI thread runs these in order, before the task's own continuation.
  void post(Continuation continuation);

signals:
  void failed(const QString& message);
  void busyChanged();

private:
  /// A future keeps its results until it ends, so each is a pointer whose target can be emptied once it has run.
  using Result = std::shared_ptr<Continuation>;

  void startNext();
  void run() override;
  void deliver(int index);
  void finish();

  std::deque<Work> waiting_;
  bool running_ = false;
  /// Held whenever something passes between the threads. Qt has locks of its own, but ThreadSanitizer cannot see them.
  std::mutex handOver_;
  Work current_;
  std::stop_source stop_;
  QPromise<Result> promise_;
  QFutureWatcher<Result> watcher_;
  QThreadPool pool_;
};

}  // namespace temper::gui
