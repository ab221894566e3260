#pragma once

#include "app/gui/models/search_playback.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {

QColor colorOfLane(const SearchPlayback& playback, size_t lane);

/// Draws what one search does on a map of its landscape: its trials and their trail, the reach of its next step, and
/// the generations that it breeds.
class LanePainter {
  Q_DECLARE_TR_FUNCTIONS(LanePainter)

public:
  /// All of these must outlive it.
  LanePainter(QPainter& painter, const SearchPlayback& playback, size_t lane, const HeatMap& map);

  void paint(SearchPlayback::Frame frame) const;

  /// Whether any lane has marks besides its trials.
  static bool needsKey(const SearchPlayback& playback);
  static void paintKey(QPainter& painter, const SearchPlayback& playback, const QRectF& line);

private:
  QRectF rectOf(int trial) const { return map_.rectOf(playback_.cellOf(lane_.trials.at(trial))); }
  QPointF placeOf(const Generation& generation, size_t member) const;
  void paintTrials(int last, bool latest) const;
  void paintReach(const Insight& insight) const;
  void paintGeneration(const Insight& insight, size_t number) const;
  void paintBatch(const Insight& insight) const;

  QPainter& painter_;
  const SearchPlayback& playback_;
  const SearchPlayback::Lane& lane_;
  const HeatMap& map_;
  QColor color_;
  double radius_;
};

}  // namespace temper::gui
