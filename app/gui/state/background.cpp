#include "app/gui/state/background.h"

#include "core/support/error.h"

namespace temper::gui {

Sequel attempt(const std::function<Sequel()>& work, const std::function<void(const QString&)>& fail) {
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
  thread_.setMaxThreadCount(1);
  // A worker ends with the thread that started it.
  thread_.setExpiryTimeout(-1);
}

Background::~Background() {
  stop_.request_stop();
  thread_.waitForDone();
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

void Background::startNext() {
  running_ = true;
  stop_ = {};
  thread_.start([this, work = std::move(waiting_.front()), stop = stop_.get_token()] {
    Sequel sequel = attempt([&] { return work(stop); }, [this](const QString& message) { emit failed(message); });
    QMetaObject::invokeMethod(this, [this, sequel = std::move(sequel), stop] {
      if (!stop.stop_requested()) sequel();
      if (!waiting_.empty()) return startNext();
      running_ = false;
      emit busyChanged();
    });
  });
  waiting_.pop_front();
}

}  // namespace temper::gui
