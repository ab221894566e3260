#pragma once

#include "app/gui/models/search_playback.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {

/// Draws one step of a SearchPlayback, at any size: the lesson's text, each lane's landscape with its trials and its
/// caption, and the best times so far. It needs no widget, so it also draws an animation's frames.
class PlaybackPainter {
  Q_DECLARE_TR_FUNCTIONS(PlaybackPainter)

public:
  /// The playback must outlive it.
  PlaybackPainter(const SearchPlayback& playback, QSizeF size, const QFont& font);

  HeatMap mapOf(size_t lane) const;
  void paint(QPainter& painter, int step) const;

private:
  QRectF laneOf(size_t lane) const;
  QColor colorOf(size_t lane) const;
  void paintTexts(QPainter& painter) const;
  void paintLane(QPainter& painter, size_t lane, int step) const;
  void paintTrials(QPainter& painter, size_t lane, int step) const;
  void paintProgress(QPainter& painter, int step) const;

  const SearchPlayback& playback_;
  QFont font_;
  QFont bold_;
  QFont large_;
  QFontMetricsF metrics_;
  double line_;
  QRectF heading_;
  QRectF lanes_;
  QRectF progress_;
  QRectF footer_;
  double captionHeight_ = 0;
};

}  // namespace temper::gui
