#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "app/gui/models/search_playback.h"

namespace temper::gui {

/// Draws the small plots beneath the landscapes: the best times so far, and where a search anneals, its cooling curve
/// and the probability with which it would now accept a slower step.
class CurvesPainter {
  Q_DECLARE_TR_FUNCTIONS(CurvesPainter)

public:
  /// These must outlive it.
  CurvesPainter(QPainter& painter, const SearchPlayback& playback, int trial);

  void paint(const QRectF& area) const;

private:
  /// Each is a share of its axis, and its label.
  using Ticks = std::vector<std::pair<double, QString>>;
  /// From shares of the two axes to a point.
  using Placing = std::function<QPointF(double x, double y)>;

  Placing paintAxes(const QRectF& area, const QString& title, const Ticks& across, const Ticks& up) const;
  Ticks trialTicks() const;
  double shareOfBudget(int trial) const { return static_cast<double>(trial) / std::max(playback_.budget - 1, 1); }
  void paintLine(size_t lane, const QPolygonF& line) const;
  void paintProgress(const QRectF& area) const;
  void paintCooling(const QRectF& area, double hottest) const;
  void paintAcceptance(const QRectF& area) const;

  QPainter& painter_;
  const SearchPlayback& playback_;
  int trial_;
  QFontMetricsF metrics_;
  double line_;
};

}  // namespace temper::gui
