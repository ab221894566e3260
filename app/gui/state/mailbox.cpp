#include "app/gui/state/mailbox.h"

#include <QCoreApplication>

namespace temper::gui {

void Mailbox::post(Continuation continuation) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(continuation));
  QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Mailbox::customEvent(QEvent* /*event*/) {
  std::unique_lock lock(mutex_);
  const Continuation continuation = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  continuation();
}

}  // namespace temper::gui
