#pragma once

#include "app/gui/state/classroom.h"
#include "app/gui/views/classroom/playback_painter.h"
#include "app/gui/widgets/canvas.h"
#include "app/gui/widgets/player.h"

namespace temper::gui {

/// The classroom's playback at the player's step. Space plays, the arrows step, and a click on a cell starts from
/// there. In an exercise a click measures it, and so do the arrows and Enter.
class PlaybackCanvas : public Canvas {
  Q_OBJECT

public:
  /// To present, its type grows with its size.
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
  bool awaitsTrial() const;
  bool moveCursor(int key);
  void follow();

  Classroom& classroom_;
  Player& player_;
  Use use_;
  std::optional<int> cursor_;
};

}  // namespace temper::gui
