#include "app/gui/state/background.h"

#include <utility>

#include "core/support/error.h"

namespace temper::gui {

Continuation attempt(const std::function<Continuation()>& work, const std::function<void(const QString&)>& fail) {
  QString message;
  try {
    return work();
  } catch (const Interrupted&) {
    return [] {};
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = Background::tr("There is not enough memory for this model. Try smaller dimensions.");
  } catch (const std::exception& error) {
    message = Background::tr("Temper has a bug; please report this message: %1").arg(error.what());
  }
  return [fail, message] { fail(message); };
}

Background::Background(QObject* parent) : QObject(parent) {
  setAutoDelete(false);
  pool_.setMaxThreadCount(1);
  connect(&watcher_, &QFutureWatcherBase::resultReadyAt, this, &Background::deliver);
  connect(&watcher_, &QFutureWatcherBase::finished, this, &Background::finish);
}

Background::~Background() {
  cancel();
  wait();
}

void Background::append(Work work) {
  waiting_.push_back(std::move(work));
  if (running_) return;
  startNext();
  emit busyChanged();
}

void Background::replace(Work work) {
  cancel();
  append(std::move(work));
}

void Background::cancel() {
  waiting_.clear();
  stop_.request_stop();
}

void Background::wait() {
  pool_.waitForDone();
  const std::lock_guard lock(handOver_);
}

void Background::post(Continuation continuation) {
  const std::lock_guard lock(handOver_);
  promise_.addResult(std::make_shared<Continuation>(std::move(continuation)));
}

void Background::startNext() {
  const std::lock_guard lock(handOver_);
  running_ = true;
  current_ = std::move(waiting_.front());
  waiting_.pop_front();
  stop_ = {};
  promise_ = QPromise<Result>();
  watcher_.setFuture(promise_.future());
  promise_.start();
  pool_.start(this);
}

void Background::run() {
  std::unique_lock lock(handOver_);
  Work work = std::exchange(current_, {});
  const std::stop_token stop = stop_.get_token();
  lock.unlock();

  // What the work has captured is freed here, and not on the GUI thread.
  Continuation continuation =
      attempt([&] { return std::exchange(work, {})(stop); }, [this](const QString& message) { emit failed(message); });
  post([stop, continuation = std::move(continuation)] {
    if (!stop.stop_requested()) continuation();
  });
  lock.lock();
  promise_.finish();
}

void Background::deliver(int index) {
  std::unique_lock lock(handOver_);
  const Continuation continuation = std::exchange(*watcher_.resultAt(index), {});
  lock.unlock();
  continuation();
}

void Background::finish() {
  if (!waiting_.empty()) return startNext();
  running_ = false;
  emit busyChanged();
}

}  // namespace temper::gui
