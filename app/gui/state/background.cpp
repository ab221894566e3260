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

Background::Background(QObject* parent) : QObject(parent) {}

Background::~Background() { stop_.request_stop(); }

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

void Background::startNext() {
  running_ = true;
  stop_ = {};
  thread_ = std::jthread([this, work = std::move(waiting_.front()), stop = stop_.get_token()]() mutable {
    // The work is destroyed before its continuation is posted, so that the next piece need not wait for this thread.
    Continuation continuation = attempt([&] { return std::exchange(work, {})(stop); },
                                        [this](const QString& message) { emit failed(message); });
    post([this, continuation = std::move(continuation), stop] {
      if (!stop.stop_requested()) continuation();
      if (!waiting_.empty()) return startNext();
      running_ = false;
      emit busyChanged();
    });
  });
  waiting_.pop_front();
}

}  // namespace temper::gui
