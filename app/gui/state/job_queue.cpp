#include "app/gui/state/job_queue.h"

#include <QScopedValueRollback>

#include <pthread.h>

#include "core/support/stopwatch.h"

namespace temper::gui {
namespace {

constexpr double kReportSeconds = 0.5;

}  // namespace

JobQueue::JobQueue(QObject* parent) : QObject(parent) {}

void JobQueue::add(Job job) {
  jobs_.push_back(std::move(job));
  paused_ |= filling_;
  startNext();
}

void JobQueue::pause() {
  if (!busy() || stopping()) return;
  paused_ = keepFirst_ = true;
  stop_.request_stop();
  emit changed();
}

void JobQueue::resume() {
  paused_ = false;
  startNext();
}

void JobQueue::addPaused(const std::function<void()>& fill) {
  const QScopedValueRollback filling(filling_, true);
  fill();
}

void JobQueue::remove(size_t position) {
  if (position >= jobs_.size()) return;
  if (position == 0) paused_ = keepFirst_ = false;
  if (position == 0 && busy()) {
    stop_.request_stop();
  } else {
    jobs_.erase(jobs_.begin() + static_cast<ptrdiff_t>(position));
  }
  startNext();
}

void JobQueue::clear() {
  jobs_.resize(std::min<size_t>(jobs_.size(), 1));
  stop();
}

void JobQueue::abandon() {
  stop_.request_stop();
  thread_.cancel();
  thread_.wait();
}

void JobQueue::startNext() {
  paused_ &= !jobs_.empty();
  if (busy() || paused_ || jobs_.empty()) return emit changed();
  progress_ = {};
  running_ = true;
  stop_ = {};
  thread_.append([this, work = jobs_.front().work, stop = stop_.get_token()](const std::stop_token&) -> Continuation {
    pthread_setname_np(pthread_self(), "job");
    jobs::Progress last;
    Stopwatch sinceLast;
    const auto report = [&](const jobs::Progress& progress) {
      if (progress.phase == last.phase && progress.run == last.run && sinceLast.seconds() < kReportSeconds) return;
      last = progress;
      sinceLast = {};
      post([this, progress] { receive(progress); });
    };
    const auto note = [this](const std::string& text) {
      post([this, text] { emit noted(QString::fromStdString(text)); });
    };
    bool interrupted = false;
    Continuation continuation = attempt(
        [&]() -> Continuation {
          try {
            return work({stop, report, note});
          } catch (const Interrupted&) {
            interrupted = true;
            throw;
          }
        },
        [this](const QString& message) { emit failed(message); });
    return [this, continuation = std::move(continuation), interrupted] { finish(continuation, interrupted); };
  });
  emit changed();
}

void JobQueue::receive(const jobs::Progress& progress) {
  const std::optional<RunId> before = progress_.run;
  progress_ = progress;
  if (!progress_.run) progress_.run = before;
  if (progress_.run != before) {
    jobs_.front().run = progress_.run;
    emit reached(*progress_.run);
  }
  emit changed();
}

void JobQueue::finish(const Continuation& continuation, bool interrupted) {
  running_ = false;
  if (Job& job = jobs_.front(); !std::exchange(keepFirst_, false) || !interrupted) {
    jobs_.pop_front();
  } else if (job.resumption && job.run) {
    job.work = job.resumption(*job.run);
  }
  continuation();
  emit ended();
  startNext();
}

}  // namespace temper::gui
