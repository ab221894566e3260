#pragma once

#include <QComboBox>
#include <QElapsedTimer>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "app/gui/support/appearance.h"

namespace temper::gui {

/// Play, pause, step, speed and scrub, over a number of steps. It pauses when it is hidden.
class Player : public QWidget {
  Q_OBJECT

public:
  /// `rates` are the steps in a second that it offers. It starts with the second.
  Player(const QString& name, std::initializer_list<double> rates);

  /// Keeps the position if that is still within it.
  void setLength(int64_t steps);
  int64_t position() const { return position_; }
  void setPosition(int64_t position);
  bool playing() const { return timer_.isActive(); }
  /// From the start, if it is at the end.
  void setPlaying(bool playing);
  void step(int by);

signals:
  /// `direction` is negative if it went back.
  void moved(int64_t position, int direction);

protected:
  void hideEvent(QHideEvent* event) override;

private:
  QToolButton* addButton(const QString& name, const QString& icon, const LiveText& text,
                         const std::function<void()>& press);
  void advance();

  int64_t length_ = 1;
  int64_t position_ = 0;
  double pendingSteps_ = 0;  ///< A part of a step.
  QTimer timer_;
  QElapsedTimer clock_;
  QToolButton* play_ = nullptr;
  QSlider* scrub_ = new QSlider(Qt::Horizontal);
  QComboBox* speed_;
};

}  // namespace temper::gui
