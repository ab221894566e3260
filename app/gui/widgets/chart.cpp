#include "app/gui/widgets/chart.h"

#include <qcustomplot.h>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr double kPickRadiusPx = 9;
constexpr int kMostPointsForWidePen = 1000;

void fitAxis(QCPAxis* axis, const ChartAxis& kind, const std::vector<const QList<double>*>& lists) {
  std::optional<QCPRange> range;
  for (const QList<double>* values : lists) {
    for (const double value : *values) {
      if (!std::isfinite(value) || (kind.logarithmic && value <= 0)) continue;
      range = range.value_or(QCPRange(value, value)).expanded({value, value});
    }
  }
  axis->setTickLabels(range.has_value());
  if (!range) return;
  if (kind.logarithmic) {
    const double margin = std::max(std::pow(range->upper / range->lower, 0.08), 1.1);
    return axis->setRange(range->lower / margin, range->upper * margin);
  }
  if (kind.fromZero) range->expand(0);
  const double margin = 0.06 * std::max({range->size(), 0.2 * std::abs(range->upper), 1e-12});
  axis->setRange(range->lower == 0 ? 0 : range->lower - margin, range->upper + margin);
}

/// Places the labels whenever it is drawn, since zooming moves them.
class LabelLayer : public QCPLayerable {
public:
  LabelLayer(QCustomPlot* plot, const std::vector<PointLabel>& labels) : QCPLayerable(plot, "axes"), labels_(labels) {}

protected:
  void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}

  void draw(QCPPainter* painter) override {
    std::vector<QRectF> taken;
    for (const PointLabel& label : labels_) taken.emplace_back(pixelOf(label) - QPointF(4, 4), QSizeF(8, 8));
    painter->setFont(parentPlot()->font());
    QColor paper = baseColor();
    paper.setAlphaF(0.75F);
    for (const PointLabel& label : labels_) {
      const QPointF dot = pixelOf(label);
      const std::optional<QRectF> box =
          placeBeside(dot, painter->fontMetrics().size(Qt::TextSingleLine, label.text), taken);
      if (!box) continue;
      painter->fillRect(taken.emplace_back(*box), paper);
      painter->setPen(dimColor());
      painter->drawLine(QLineF(
          dot, {std::clamp(dot.x(), box->left(), box->right()), std::clamp(dot.y(), box->top(), box->bottom())}));
      painter->setPen(textColor());
      painter->drawText(*box, Qt::AlignCenter | Qt::TextDontClip, label.text);
    }
  }

private:
  std::optional<QRectF> placeBeside(QPointF dot, QSizeF size, const std::vector<QRectF>& taken) const {
    constexpr double kGapPx = 8;
    const QRectF area = parentPlot()->axisRect()->rect();
    for (const int line : {0, 1, -1, 2, -2, 3}) {
      for (const double x : {kGapPx, -size.width() - kGapPx}) {
        const QRectF box(dot + QPointF(x, (line - 0.5) * size.height()), size);
        if (area.contains(dot) && area.contains(box) &&
            std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
          return box;
      }
    }
    return std::nullopt;
  }

  QPointF pixelOf(const PointLabel& label) const {
    return {parentPlot()->xAxis->coordToPixel(label.at.x()), parentPlot()->yAxis->coordToPixel(label.at.y())};
  }

  const std::vector<PointLabel>& labels_;
};

}  // namespace

Chart::Chart(const QString& name, const LiveText& title) : Plot(name) {
  setTitle(title);
  plot()->setAutoAddPlottableToLegend(false);
  new LabelLayer(plot(), labels_);
}

void Chart::setAxes(const ChartAxis& x, const ChartAxis& y, const ChartAxis& right) {
  const bool same = x.label() == axes_[0].label() && y.label() == axes_[1].label();
  axes_ = {x, y, right};
  for (size_t index = 0; QCPAxis * axis : {plot()->xAxis, plot()->yAxis, plot()->yAxis2}) {
    const ChartAxis& kind = axes_[index++];
    setAxisLabel(axis, kind.label);
    labelTicks(axis, kind.text ? kind.text : Text::number, kind.logarithmic);
    if (kind.whole) axis->ticker()->setTickCount(12);
  }
  plot()->yAxis2->setVisible(!right.label().isEmpty());
  if (!same) follow();
}

void Chart::setSeries(std::vector<Series> series) {
  series_ = std::move(series);
  plot()->clearGraphs();
  for (const Series& each : series_) {
    if (each.low.isEmpty()) continue;
    QCPGraph* low = plot()->addGraph();
    QCPGraph* high = plot()->addGraph();
    low->setData(each.x, each.low, true);
    high->setData(each.x, each.high, true);
    QColor fill = each.color;
    fill.setAlphaF(0.18F);
    for (QCPGraph* edge : {low, high}) edge->setPen(Qt::NoPen);
    high->setBrush(fill);
    high->setChannelFillGraph(low);
  }
  for (const Series& each : series_) draw(each);
  redraw();
}

void Chart::draw(const Series& series) {
  using enum Series::Style;
  QCPAxis* axis = series.right ? plot()->yAxis2 : plot()->yAxis;
  QCPScatterStyle dot(QCPScatterStyle::ssDisc, series.color,
                      series.style == Dots     ? 3.5
                      : series.style == Joined ? 6
                                               : 9);
  if (series.style == Ringed) dot = {QCPScatterStyle::ssCircle, QPen(textColor(), 2), series.color, 13};
  QCPGraph* graph = nullptr;
  if (series.style == Dots || series.style == BigDots || series.style == Ringed) {
    graph = addMarks(axis);
    graph->setScatterStyle(dot);
  } else {
    graph = plot()->addGraph(plot()->xAxis, axis);
    const bool few = series.x.size() <= kMostPointsForWidePen;
    graph->setPen(QPen(series.color, few && series.style != Dashed ? 1.6 : 0,
                       series.style == Dashed ? Qt::DashLine : Qt::SolidLine));
    graph->setAntialiased(few);
    if (series.style == Steps) graph->setLineStyle(QCPGraph::lsStepLeft);
    if (series.style == Joined) graph->setScatterStyle(dot);
  }
  graph->setData(series.x, series.y, true);
  graph->setName(series.name);
  if (!series.name.isEmpty()) graph->addToLegend();
}

void Chart::fit() {
  std::array<std::vector<const QList<double>*>, 3> lists;
  for (const Series& each : series_) {
    lists[0].push_back(&each.x);
    for (const QList<double>* values : {&each.y, &each.low, &each.high}) lists[each.right ? 2 : 1].push_back(values);
  }
  for (size_t index = 0; QCPAxis * axis : {plot()->xAxis, plot()->yAxis, plot()->yAxis2}) {
    fitAxis(axis, axes_[index], lists[index]);
    ++index;
  }
}

QPointF Chart::positionOf(size_t series, int point) const {
  const Series& each = series_.at(series);
  return {plot()->xAxis->coordToPixel(each.x.at(point)),
          (each.right ? plot()->yAxis2 : plot()->yAxis)->coordToPixel(each.y.at(point))};
}

std::optional<std::pair<size_t, int>> Chart::pointAt(QPointF position) const {
  std::optional<std::pair<size_t, int>> nearest;
  double nearestPx = kPickRadiusPx;
  for (size_t series = 0; series < series_.size(); ++series) {
    for (int point = 0; point < series_[series].tips.size(); ++point) {
      const double distancePx = QLineF(position, positionOf(series, point)).length();
      if (distancePx >= nearestPx) continue;
      nearestPx = distancePx;
      nearest = {series, point};
    }
  }
  return nearest;
}

QString Chart::describeAt(QPointF position) const {
  const auto found = pointAt(position);
  return found ? series_[found->first].tips[found->second] : QString();
}

void Chart::clickAt(QPointF position) {
  if (const auto found = pointAt(position)) emit clicked(found->first, found->second);
}

}  // namespace temper::gui
