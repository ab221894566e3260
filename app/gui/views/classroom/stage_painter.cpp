#include "app/gui/views/classroom/stage_painter.h"

#include <QApplication>
#include <cmath>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/captions.h"

namespace temper::gui {
namespace {

constexpr double kTitleScale = 1.35;
/// Of a long run, only so many of the latest trials are dots.
constexpr int kMostDots = 400;

QColor textColor() { return QApplication::palette().text().color(); }

}  // namespace

StagePainter::StagePainter(const RaceShow& show, QSizeF size, const QFont& font)
    : show_(show), font_(font), bold_(font), metrics_(font), line_(metrics_.height()) {
  bold_.setBold(true);
  large_ = bold_;
  large_.setPointSizeF(kTitleScale * font.pointSizeF());
  const QRectF all = QRectF({}, size).adjusted(line_ / 4, line_ / 4, -line_ / 4, -line_ / 4);
  const QString text = show.lesson ? Text::declared(show.lesson->text) : QString();
  const double textHeight = text.isEmpty() ? 0 : metrics_.boundingRect(all, Qt::TextWordWrap, text).height();
  words_ = {all.left(), all.top(), all.width(), (kTitleScale + 0.7) * line_ + textHeight};
  footer_ = {all.left(), all.bottom() - 2.2 * line_, all.width(), 2.2 * line_};
  const double room = footer_.top() - words_.bottom();
  progress_ = {all.left(), footer_.top() - 0.23 * room, all.width(), 0.23 * room - line_ / 6};
  lanes_ = {all.left(), words_.bottom(), all.width(), 0.77 * room - line_ / 4};
  const bool tallied = !show.lanes.empty() && show.lanes.front().seedStatistics;
  captionHeight_ = line_ * ((laneOf(0).width() > 34 * line_   ? 2
                             : laneOf(0).width() > 18 * line_ ? 3
                                                              : 5) +
                            (tallied ? 2 : 0));
}

QRectF StagePainter::laneOf(size_t lane) const {
  const double pitch = (lanes_.width() + line_) / std::max<size_t>(show_.lanes.size(), 1);
  return {lanes_.left() + lane * pitch, lanes_.top(), pitch - line_, lanes_.height()};
}

HeatMap StagePainter::mapOf(size_t lane) const {
  return {*show_.landscape, laneOf(lane).adjusted(0, 1.3 * line_, 0, -captionHeight_ - line_ / 4), metrics_};
}

QColor StagePainter::colorOf(size_t lane) const {
  const std::string& strategy = show_.lanes[lane].strategy;
  const bool first = std::ranges::count(std::span(show_.lanes).first(lane), strategy, &RaceShow::Lane::strategy) == 0;
  return first ? colorOfStrategy(strategy) : colorOfSeries(6 + lane % 2);
}

void StagePainter::paint(QPainter& painter, int step) const {
  paintWords(painter);
  for (size_t lane = 0; lane < show_.lanes.size(); ++lane) paintLane(painter, lane, step);
  if (show_.lanes.empty()) mapOf(0).paint(painter);
  paintProgress(painter, step);
}

void StagePainter::paintWords(QPainter& painter) const {
  painter.setPen(textColor());
  painter.setFont(large_);
  painter.drawText(words_, Qt::TextSingleLine, Captions::title(show_));
  painter.setFont(font_);
  if (show_.lesson)
    painter.drawText(words_.adjusted(0, (kTitleScale + 0.2) * line_, 0, 0), Qt::TextWordWrap,
                     Text::declared(show_.lesson->text));
  mapOf(0).paintKey(painter, {footer_.topLeft(), QSizeF(footer_.width(), line_)});
  painter.setPen(dimColor());
  painter.drawText(footer_, Qt::AlignBottom,
                   metrics_.elidedText(Captions::source(show_), Qt::ElideRight, footer_.width()));
}

void StagePainter::paintLane(QPainter& painter, size_t index, int step) const {
  const RaceShow::Lane& lane = show_.lanes[index];
  const QRectF area = laneOf(index);
  const QString name = Captions::name(lane);
  painter.fillRect(QRectF(area.left(), area.top() + 0.2 * line_, 0.6 * line_, 0.6 * line_), colorOf(index));
  painter.setPen(textColor());
  painter.setFont(bold_);
  painter.drawText(area.adjusted(line_, 0, 0, 0), Qt::TextSingleLine, name);
  painter.setFont(font_);
  const double left = area.width() - QFontMetricsF(bold_).horizontalAdvance(name) - 1.5 * line_;
  painter.drawText(area, Qt::AlignRight,
                   metrics_.elidedText(Captions::strategySummary(show_, lane, step), Qt::ElideLeft, left));

  mapOf(index).paint(painter);
  paintTrials(painter, index, step);
  const QRectF caption(area.left(), area.bottom() - captionHeight_, area.width(), captionHeight_);
  painter.setPen(textColor());
  painter.drawText(caption, Qt::TextWordWrap, Captions::of(lane, step));
  if (!lane.seedStatistics) return;
  painter.setFont(bold_);
  painter.drawText(caption, Qt::TextWordWrap | Qt::AlignBottom, Captions::of(*lane.seedStatistics));
  painter.setFont(font_);
}

void StagePainter::paintTrials(QPainter& painter, size_t index, int step) const {
  const RaceShow::Lane& lane = show_.lanes[index];
  const HeatMap map = mapOf(index);
  const auto rectOf = [&](int trial) {
    return map.rectOf(show_.landscape->cellOf(lane.trials.at(trial).schedule).value_or(0));
  };
  const double radius = 0.2 * std::min({map.rectOf(0).width(), map.rectOf(0).height(), 2 * line_});
  const int last = std::min(step, static_cast<int>(lane.trials.size()) - 1);
  const QColor color = colorOf(index);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const auto stroke = [&](int from, int to, double width) {
    for (const QPen& pen : {QPen(Qt::white, width + radius / 2), QPen(color, width)}) {
      painter.setPen(pen);
      painter.drawLine(rectOf(from).center(), rectOf(to).center());
    }
  };
  // The path of the walk: each trial that a later one stepped from, back to the one that it came from.
  const std::optional<int> standpoint = standpointOf(lane, step);
  for (std::optional<int> at = standpoint; at && lane.trials.at(*at).reason.parent < at;
       at = lane.trials[*at].reason.parent) {
    if (lane.trials[*at].reason.parent) stroke(*lane.trials[*at].reason.parent, *at, radius / 2);
  }
  if (step == last && lane.trials[last].reason.parent) stroke(*lane.trials[last].reason.parent, last, radius / 4);
  painter.setPen(QPen(Qt::white, radius / 3));
  painter.setBrush(color);
  for (int trial = std::max(last - kMostDots, 0); trial <= last; ++trial) {
    const double size = trial == step ? 1.7 * radius : radius;
    painter.drawEllipse(rectOf(trial).center(), size, size);
  }
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(Qt::white, 0.9 * radius), QPen(color, radius / 2)}) {
    painter.setPen(pen);
    if (standpoint) painter.drawRect(rectOf(*standpoint));
  }
  painter.restore();
}

/// On the heat map's scale, in which the last few per cent can be seen.
void StagePainter::paintProgress(QPainter& painter, int step) const {
  if (show_.lanes.empty()) return;
  const double optimumMs = show_.landscape->cells[show_.landscape->optimum().value()].ms;
  const bool tallied = show_.lanes.front().seedStatistics.has_value();
  std::vector<std::vector<double>> curves;
  double worst = 1.01;
  for (const RaceShow::Lane& lane : show_.lanes) {
    std::vector<double>& curve = curves.emplace_back(tallied ? lane.seedStatistics->meanBest : std::vector<double>());
    for (double best = INFINITY; const Trial& trial : std::span(lane.trials).first(tallied ? 0 : lane.trials.size())) {
      curve.push_back(best = std::min(best, msOf(trial.outcome).value_or(INFINITY) / optimumMs));
    }
    for (const double value : curve) worst = std::isfinite(value) ? std::max(worst, value) : worst;
  }
  const int steps = tallied ? static_cast<int>(curves.front().size()) : show_.steps();
  const QRectF area =
      progress_.adjusted(metrics_.horizontalAdvance("+0,000.0%") + line_ / 2, 1.5 * line_, 0, -line_ / 2);
  const auto pointOf = [&](int trial, double value) {
    return QPointF(
        area.left() + area.width() * trial / std::max(steps - 1, 1),
        area.bottom() - area.height() * std::sqrt(std::log(std::clamp(value, 1.0, worst)) / std::log(worst)));
  };
  painter.setPen(dimColor());
  painter.drawText(
      progress_, Qt::AlignLeft,
      tallied ? tr("The mean best over all seeds, with its 95% band") : tr("The best so far, from the fastest cell"));
  painter.drawText(progress_, Qt::AlignRight, tr("Trial %1 of %2").arg(step + 1).arg(steps));
  for (const double value : {1.0, worst}) {
    const double y = pointOf(0, value).y();
    painter.setPen(dimColor());
    painter.drawText(QRectF(progress_.left(), y - line_ / 2, area.left() - progress_.left() - 5, line_), Qt::AlignRight,
                     Text::change(1, value));
    painter.setPen(faintColor());
    painter.drawLine(QLineF(area.left(), y, area.right(), y));
  }
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  for (size_t lane = 0; lane < curves.size(); ++lane) {
    const std::vector<double>& curve = curves[lane];
    QPolygonF line;
    QPolygonF band;
    for (int trial = 0; trial <= (tallied ? steps - 1 : step); trial += 1 + steps / 2000) {
      const double value = curve[std::min<size_t>(trial, curve.size() - 1)];
      line << pointOf(trial, value);
      if (!tallied) continue;
      band.append(pointOf(trial, value + show_.lanes[lane].seedStatistics->margin[trial]));
      band.prepend(pointOf(trial, value - show_.lanes[lane].seedStatistics->margin[trial]));
    }
    QColor veil = colorOf(lane);
    veil.setAlphaF(0.2F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(veil);
    painter.drawPolygon(band);
    painter.setPen(QPen(colorOf(lane), line_ / 7));
    painter.drawPolyline(line);
  }
  painter.restore();
}

}  // namespace temper::gui
