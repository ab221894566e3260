#pragma once

#include <set>

#include "app/gui/models/search_playback.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {

/// Lays out and draws one step of a SearchPlayback, at any size: the lesson's text, each lane's landscape with its
/// caption, and the curves. It needs no widget, so it also draws the frames of an animation or a page.
class PlaybackPainter {
  Q_DECLARE_TR_FUNCTIONS(PlaybackPainter)

public:
  /// The playback must outlive it.
  PlaybackPainter(const SearchPlayback& playback, QSizeF size, const QFont& font, bool withHeading = true);

  HeatMap mapOf(size_t lane) const;
  void paint(QPainter& painter, int step) const;

private:
  QRectF laneOf(size_t lane) const;
  /// Whether the lane has a second map, of the losses or of what its model believes, and the room for it.
  bool hasSecondMap(size_t lane) const { return doubled_.contains(lane); }
  QRectF mapArea(size_t lane, bool second) const;
  void paintTexts(QPainter& painter) const;
  void paintLane(QPainter& painter, size_t lane, SearchPlayback::Frame frame) const;
  void paintSecondMap(QPainter& painter, size_t lane, SearchPlayback::Frame frame) const;

  const SearchPlayback& playback_;
  QFont font_;
  QFont bold_;
  QFont large_;
  QFontMetricsF metrics_;
  double line_;
  QRectF heading_;
  QRectF lanes_;
  QRectF curves_;
  QRectF footer_;
  std::set<size_t> doubled_;
  double captionHeight_ = 0;
};

/// So many evenly spaced steps, from the first to the last, or all if there are fewer.
std::vector<int> stepsToSave(const SearchPlayback& playback);

}  // namespace temper::gui
