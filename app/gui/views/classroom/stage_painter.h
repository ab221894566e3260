#pragma once

#include "app/gui/models/race_show.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {

/// Draws one step of a RaceShow, at any size: the lesson's words, each lane's landscape with its trials and its
/// caption, and the best times so far. It needs no widget, so it also draws an animation's frames.
class StagePainter {
  Q_DECLARE_TR_FUNCTIONS(StagePainter)

public:
  /// The show must outlive it.
  StagePainter(const RaceShow& show, QSizeF size, const QFont& font);

  HeatMap mapOf(size_t lane) const;
  void paint(QPainter& painter, int step) const;

private:
  QRectF laneOf(size_t lane) const;
  QColor colorOf(size_t lane) const;
  void paintWords(QPainter& painter) const;
  void paintLane(QPainter& painter, size_t lane, int step) const;
  void paintTrials(QPainter& painter, size_t lane, int step) const;
  void paintProgress(QPainter& painter, int step) const;

  const RaceShow& show_;
  QFont font_;
  QFont bold_;
  QFont large_;
  QFontMetricsF metrics_;
  double line_;
  QRectF words_;
  QRectF lanes_;
  QRectF progress_;
  QRectF footer_;
  double captionHeight_ = 0;
};

}  // namespace temper::gui
