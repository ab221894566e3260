#pragma once

#include "app/gui/state/classroom.h"
#include "app/gui/views/classroom/playback_painter.h"
#include "app/gui/widgets/canvas.h"
#include "app/gui/widgets/player.h"

namespace temper::gui {

/// The classroom's playback at the player's step. Space plays, the arrows step, and a click on a cell starts from
/// there.
class PlaybackCanvas : public Canvas {
  Q_OBJECT

public:
  /// To present, it is a window of its own whose type grows with its size, and which Escape closes.
  enum class Use : uint8_t { Work, Present };

  PlaybackCanvas(Classroom& classroom, Player& player, Use use);

  /// Needs a playback.
  PlaybackPainter painter() const;
  QString describe(QPointF position) const override;
  QSize minimumSizeHint() const override { return {320, 300}; }

signals:
  /// To the next lesson, or with -1 to the one before.
  void lessonTurned(int by);

protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void clickAt(QPointF position) override;

private:
  QFont type() const;
  std::optional<int> cellAt(QPointF position) const;
  void follow();

  Classroom& classroom_;
  Player& player_;
  Use use_;
};

}  // namespace temper::gui
