#include "app/gui/views/classroom/playback_painter.h"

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

}  // namespace

PlaybackPainter::PlaybackPainter(const SearchPlayback& playback, QSizeF size, const QFont& font)
    : playback_(playback), font_(font), bold_(font), metrics_(font), line_(metrics_.height()) {
  bold_.setBold(true);
  large_ = bold_;
  large_.setPointSizeF(kTitleScale * font.pointSizeF());
  const QRectF all = QRectF({}, size).adjusted(line_ / 4, line_ / 4, -line_ / 4, -line_ / 4);
  const QString text = playback.lesson ? Text::declared(playback.lesson->text) : QString();
  const double textHeight = text.isEmpty() ? 0 : metrics_.boundingRect(all, Qt::TextWordWrap, text).height();
  heading_ = {all.left(), all.top(), all.width(), (kTitleScale + 0.7) * line_ + textHeight};
  footer_ = {all.left(), all.bottom() - 2.2 * line_, all.width(), 2.2 * line_};
  const double room = footer_.top() - heading_.bottom();
  progress_ = {all.left(), footer_.top() - 0.23 * room, all.width(), 0.23 * room - line_ / 6};
  lanes_ = {all.left(), heading_.bottom(), all.width(), 0.77 * room - line_ / 4};
  const bool hasStatistics = !playback.lanes.empty() && playback.lanes.front().seedStatistics;
  captionHeight_ = line_ * ((laneOf(0).width() > 34 * line_   ? 2
                             : laneOf(0).width() > 18 * line_ ? 3
                                                              : 5) +
                            (hasStatistics ? 2 : 0));
}

QRectF PlaybackPainter::laneOf(size_t lane) const {
  const double pitch = (lanes_.width() + line_) / std::max<size_t>(playback_.lanes.size(), 1);
  return {lanes_.left() + lane * pitch, lanes_.top(), pitch - line_, lanes_.height()};
}

HeatMap PlaybackPainter::mapOf(size_t lane) const {
  return {*playback_.landscape, laneOf(lane).adjusted(0, 1.3 * line_, 0, -captionHeight_ - line_ / 4), metrics_};
}

QColor PlaybackPainter::colorOf(size_t lane) const {
  const std::string& strategy = playback_.lanes[lane].strategy;
  const bool first =
      std::ranges::count(std::span(playback_.lanes).first(lane), strategy, &SearchPlayback::Lane::strategy) == 0;
  return first ? colorOfStrategy(strategy) : colorOfSeries(6 + lane % 2);
}

void PlaybackPainter::paint(QPainter& painter, int step) const {
  paintTexts(painter);
  for (size_t lane = 0; lane < playback_.lanes.size(); ++lane) paintLane(painter, lane, step);
  if (playback_.lanes.empty()) mapOf(0).paint(painter);
  paintProgress(painter, step);
}

void PlaybackPainter::paintTexts(QPainter& painter) const {
  painter.setPen(textColor());
  painter.setFont(large_);
  painter.drawText(heading_, Qt::TextSingleLine, Captions::title(playback_));
  painter.setFont(font_);
  if (playback_.lesson)
    painter.drawText(heading_.adjusted(0, (kTitleScale + 0.2) * line_, 0, 0), Qt::TextWordWrap,
                     Text::declared(playback_.lesson->text));
  mapOf(0).paintKey(painter, {footer_.topLeft(), QSizeF(footer_.width(), line_)});
  painter.setPen(dimColor());
  painter.drawText(footer_, Qt::AlignBottom,
                   metrics_.elidedText(Captions::source(playback_), Qt::ElideRight, footer_.width()));
}

void PlaybackPainter::paintLane(QPainter& painter, size_t index, int step) const {
  const SearchPlayback::Lane& lane = playback_.lanes[index];
  const QRectF area = laneOf(index);
  const QString name = Captions::name(lane);
  painter.fillRect(QRectF(area.left(), area.top() + 0.2 * line_, 0.6 * line_, 0.6 * line_), colorOf(index));
  painter.setPen(textColor());
  painter.setFont(bold_);
  painter.drawText(area.adjusted(line_, 0, 0, 0), Qt::TextSingleLine, name);
  painter.setFont(font_);
  const double left = area.width() - QFontMetricsF(bold_).horizontalAdvance(name) - 1.5 * line_;
  painter.drawText(area, Qt::AlignRight,
                   metrics_.elidedText(Captions::strategySummary(playback_, lane, step), Qt::ElideLeft, left));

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

void PlaybackPainter::paintTrials(QPainter& painter, size_t index, int step) const {
  const SearchPlayback::Lane& lane = playback_.lanes[index];
  const HeatMap map = mapOf(index);
  const auto rectOf = [&](int trial) {
    return map.rectOf(playback_.landscape->cellOf(lane.trials.at(trial).schedule).value_or(0));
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
  // The path of the search: each trial that a later one stepped from, back to the one that it came from.
  const std::optional<int> currentPoint = currentPointOf(lane, step);
  for (std::optional<int> at = currentPoint; at && lane.trials.at(*at).reason.parent < at;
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
    if (currentPoint) painter.drawRect(rectOf(*currentPoint));
  }
  painter.restore();
}

/// On the heat map's scale, in which the last few per cent can be seen.
void PlaybackPainter::paintProgress(QPainter& painter, int step) const {
  if (playback_.lanes.empty()) return;
  const double optimumMs = playback_.landscape->cells[playback_.landscape->optimum().value()].ms;
  const bool hasStatistics = playback_.lanes.front().seedStatistics.has_value();
  std::vector<std::vector<double>> curves;
  double worst = 1.01;
  for (const SearchPlayback::Lane& lane : playback_.lanes) {
    std::vector<double>& curve =
        curves.emplace_back(hasStatistics ? lane.seedStatistics->meanBest : std::vector<double>());
    for (double best = INFINITY;
         const Trial& trial : std::span(lane.trials).first(hasStatistics ? 0 : lane.trials.size())) {
      curve.push_back(best = std::min(best, msOf(trial.outcome).value_or(INFINITY) / optimumMs));
    }
    for (const double value : curve) worst = std::isfinite(value) ? std::max(worst, value) : worst;
  }
  const int steps = hasStatistics ? static_cast<int>(curves.front().size()) : playback_.steps();
  const QRectF area =
      progress_.adjusted(metrics_.horizontalAdvance("+0,000.0%") + line_ / 2, 1.5 * line_, 0, -line_ / 2);
  const auto pointOf = [&](int trial, double value) {
    return QPointF(
        area.left() + area.width() * trial / std::max(steps - 1, 1),
        area.bottom() - area.height() * std::sqrt(std::log(std::clamp(value, 1.0, worst)) / std::log(worst)));
  };
  painter.setPen(dimColor());
  painter.drawText(progress_, Qt::AlignLeft,
                   hasStatistics ? tr("The mean best over all seeds, with its 95% band")
                                 : tr("The best so far, from the fastest cell"));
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
    for (int trial = 0; trial <= (hasStatistics ? steps - 1 : step); trial += 1 + steps / 2000) {
      const double value = curve[std::min<size_t>(trial, curve.size() - 1)];
      line << pointOf(trial, value);
      if (!hasStatistics) continue;
      band.append(pointOf(trial, value + playback_.lanes[lane].seedStatistics->margin[trial]));
      band.prepend(pointOf(trial, value - playback_.lanes[lane].seedStatistics->margin[trial]));
    }
    QColor translucent = colorOf(lane);
    translucent.setAlphaF(0.2F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent);
    painter.drawPolygon(band);
    painter.setPen(QPen(colorOf(lane), line_ / 7));
    painter.drawPolyline(line);
  }
  painter.restore();
}

}  // namespace temper::gui
