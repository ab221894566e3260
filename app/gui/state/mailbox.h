#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <mutex>

namespace temper::gui {

/// What the GUI thread does with the result of work on another.
using Continuation = std::function<void()>;

/// The one way from other threads to the GUI thread. Unlike Qt's queued calls, it uses a lock that ThreadSanitizer
/// sees.
class Mailbox : public QObject {
public:
  /// The GUI thread calls each in the order in which they came, unless this is destroyed first.
  void post(Continuation continuation);

private:
  void customEvent(QEvent* event) override;

  std::mutex mutex_;
  std::deque<Continuation> waiting_;
};

}  // namespace temper::gui
