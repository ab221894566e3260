#pragma once

#include <thread>

#include "app/gui/state/mailbox.h"

namespace temper::gui {

/// Calls `work`. If that throws, the continuation gives `fail` a message for the user, or does nothing if it was
/// interrupted.
Continuation attempt(const std::function<Continuation()>& work, const std::function<void(const QString&)>& fail);

/// Does work off the GUI thread, one piece at a time. Destroying it stops the piece in hand and waits for it.
class Background : public QObject {
  Q_OBJECT

public:
  using Work = std::function<Continuation(const std::stop_token&)>;

  explicit Background(QObject* parent = nullptr);
  ~Background() override;

  bool busy() const { return running_; }
  /// After all that it has been given.
  void append(Work work);
  /// In place of all that it has been given, whose continuations never run.
  void replace(Work work);
  void cancel();
  /// For the work in hand to tell the GUI thread of its progress.
  void post(Continuation continuation) { mailbox_.post(std::move(continuation)); }

signals:
  void failed(const QString& message);
  void busyChanged();

private:
  void startNext();

  std::deque<Work> waiting_;
  bool running_ = false;
  std::stop_source stop_;
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace temper::gui
