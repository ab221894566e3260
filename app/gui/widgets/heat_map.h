#pragma once

#include <QCoreApplication>
#include <QPainter>

#include "search/landscape.h"

namespace temper::gui {

/// A Landscape in a rectangle, with its axes. Darker is slower, on a logarithmic scale.
class HeatMap {
  Q_DECLARE_TR_FUNCTIONS(HeatMap)

public:
  /// The landscape must outlive it.
  HeatMap(const Landscape& landscape, const QRectF& area, const QFontMetricsF& metrics);

  QRectF rectOf(int cell) const;
  std::optional<int> cellAt(QPointF position) const;
  /// As plain text.
  QString describe(int cell) const;
  /// Which slice or projection it is.
  static QString viewOf(const Landscape& landscape);

  /// With a star on the fastest cell, and once all are known a ring on every other local minimum.
  void paint(QPainter& painter) const;
  /// Without those marks.
  void paintCells(QPainter& painter) const;
  /// Each cell's loss, in place of its time.
  void paintLosses(QPainter& painter) const;
  /// The colours and the marks, on one line.
  void paintKey(QPainter& painter, const QRectF& line) const;

private:
  QColor colorOf(double ms) const;
  void paintCellsIn(QPainter& painter, const std::function<QColor(const Landscape::Cell&)>& fillOf) const;
  void paintAxes(QPainter& painter) const;

  const Landscape& landscape_;
  QRectF area_;
  QRectF grid_;
  double fastestMs_ = 0;
  double optimumMs_ = 0;  ///< Within any limit.
  double slowestMs_ = 0;
  bool complete_ = false;
  bool upright_ = false;  ///< The labels of the columns, where they do not fit side by side.
};

}  // namespace temper::gui
