#pragma once

#include "app/gui/support/appearance.h"
#include "app/gui/widgets/plot.h"

namespace temper::gui {

struct Series {
  enum class Style : uint8_t { Line, Steps, Dashed, Dots, BigDots, Ringed, Joined };

  QString name;  ///< For the legend. One without is left out of it.
  QColor color;
  Style style = Style::Line;
  QList<double> x;  ///< Ascending.
  QList<double> y;
  QList<double> low;  ///< With `high`, a band around it.
  QList<double> high;
  QStringList tips;    ///< For each point, if it has any.
  bool right = false;  ///< On the axis to the right.

  void add(double atX, double atY) {
    x << atX;
    y << atY;
  }
};

struct PointLabel {
  QPointF at;  ///< In the axes' units.
  QString text;
};

struct ChartAxis {
  LiveText label;
  Plot::TickText text;  ///< Three significant digits, if it is left out.
  bool logarithmic = false;
  bool fromZero = false;
  bool whole = false;  ///< Enough ticks for a dozen whole numbers.
};

/// A Plot of plain values.
class Chart : public Plot {
  Q_OBJECT

public:
  Chart(const QString& name, const LiveText& title);

  /// Other labels than before make it fit again.
  void setAxes(const ChartAxis& x, const ChartAxis& y, const ChartAxis& right = {});
  void setSeries(std::vector<Series> series);
  const std::vector<Series>& series() const { return series_; }
  /// Texts beside points, the most important first. One that would cover an earlier one is left out.
  void setLabels(std::vector<PointLabel> labels) { labels_ = std::move(labels); }
  const std::vector<PointLabel>& labels() const { return labels_; }
  /// In the plot's own widget, which is its child.
  QPointF positionOf(size_t series, int point) const;
  using Plot::follow;

signals:
  /// Only a point with a tip can be clicked.
  void clicked(size_t series, int point);

protected:
  void fit() override;
  QString describeAt(QPointF position) const override;
  void clickAt(QPointF position) override;

private:
  void draw(const Series& series);
  std::optional<std::pair<size_t, int>> pointAt(QPointF position) const;

  std::array<ChartAxis, 3> axes_;
  std::vector<Series> series_;
  std::vector<PointLabel> labels_;
};

}  // namespace temper::gui
