#include "app/gui/views/classroom/playback_painter.h"

#include <cmath>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/captions.h"
#include "app/gui/views/classroom/curves_painter.h"
#include "app/gui/views/classroom/lane_painter.h"

namespace temper::gui {
namespace {

constexpr double kTitleScale = 1.35;
constexpr double kNarrowestMapLines = 11;

/// The cell that a model expects to be the k-th fastest gets the k-th fastest time, so the two maps have one scale.
Landscape asBelieved(Landscape landscape, const std::vector<double>& belief) {
  std::vector<double> times;
  std::vector<double> believed;
  for (size_t index = 0; index < landscape.cells.size(); ++index) {
    if (landscape.cells[index].state == Landscape::Cell::State::Timed) times.push_back(landscape.cells[index].ms);
    if (!belief.empty() && !std::isnan(belief[index])) believed.push_back(belief[index]);
  }
  std::ranges::sort(times);
  std::ranges::sort(believed, std::greater());
  for (size_t index = 0; Landscape::Cell & cell : landscape.cells) {
    const double own = belief.empty() ? NAN : belief[index++];
    if (cell.state == Landscape::Cell::State::Illegal) continue;
    cell.state = belief.empty() ? Landscape::Cell::State::Unknown : Landscape::Cell::State::Timed;
    if (belief.empty()) continue;
    // Trees give many cells one figure.
    const auto alike = std::ranges::equal_range(believed, own, std::greater());
    cell.ms = times[(alike.begin() - believed.begin() + alike.size() / 2) * times.size() / believed.size()];
  }
  return landscape;
}

}  // namespace

PlaybackPainter::PlaybackPainter(const SearchPlayback& playback, QSizeF size, const QFont& font, bool withHeading)
    : playback_(playback), font_(font), bold_(font), metrics_(font), line_(metrics_.height()) {
  bold_.setBold(true);
  large_ = bold_;
  large_.setPointSizeF(kTitleScale * font.pointSizeF());
  const QRectF all = QRectF({}, size).adjusted(line_ / 4, line_ / 4, -line_ / 4, -line_ / 4);
  const QString text = Captions::text(playback);
  const double textHeight = text.isEmpty() ? 0 : metrics_.boundingRect(all, Qt::TextWordWrap, text).height();
  heading_ = {all.left(), all.top(), all.width(),
              withHeading ? std::min((kTitleScale + 0.7) * line_ + textHeight, all.height() / 2.5) : 0};
  const double footerHeight = (LanePainter::needsKey(playback) ? 3.3 : 2.2) * line_;
  footer_ = {all.left(), all.bottom() - footerHeight, all.width(), footerHeight};
  const double room = footer_.top() - heading_.bottom();
  curves_ = {all.left(), footer_.top() - 0.24 * room, all.width(), 0.24 * room - line_ / 6};
  lanes_ = {all.left(), heading_.bottom(), all.width(), 0.76 * room - line_ / 4};
  const bool ofSeeds = !playback.lanes.empty() && playback.lanes.back().seedStatistics;
  for (size_t index = 0; index < playback.lanes.size(); ++index) {
    const auto believes = [](const Insight& insight) { return !insight.belief.empty(); };
    if (playback.landscape->hasLosses() || std::ranges::any_of(playback.lanes[index].insights, believes))
      doubled_.insert(index);
  }
  if (lanes_.width() < kNarrowestMapLines * line_ * static_cast<double>(playback.lanes.size() + doubled_.size()))
    doubled_.clear();
  double lines = laneOf(0).width() / line_;
  for (size_t index = 1; index < playback.lanes.size(); ++index) lines = std::min(lines, laneOf(index).width() / line_);
  captionHeight_ = line_ * (lines > 34 ? 2 : lines > (ofSeeds ? 14 : 20) ? 3 : 4);
}

QRectF PlaybackPainter::laneOf(size_t lane) const {
  const auto mapsBefore = [this](size_t end) {
    return static_cast<double>(end + std::distance(doubled_.begin(), doubled_.lower_bound(end)));
  };
  const double pitch = (lanes_.width() + line_) / mapsBefore(std::max<size_t>(playback_.lanes.size(), 1));
  return {lanes_.left() + mapsBefore(lane) * pitch, lanes_.top(), (hasSecondMap(lane) ? 2 : 1) * pitch - line_,
          lanes_.height()};
}

QRectF PlaybackPainter::mapArea(size_t lane, bool second) const {
  const QRectF whole = laneOf(lane).adjusted(0, 1.3 * line_, 0, -captionHeight_ - line_ / 4);
  if (!hasSecondMap(lane)) return whole;
  const double pitch = (whole.width() + line_ / 2) / 2;
  return {whole.left() + (second ? pitch : 0), whole.top() + 1.1 * line_, pitch - line_ / 2,
          whole.height() - 1.1 * line_};
}

HeatMap PlaybackPainter::mapOf(size_t lane) const { return {*playback_.landscape, mapArea(lane, false), metrics_}; }

void PlaybackPainter::paint(QPainter& painter, int step) const {
  const SearchPlayback::Frame frame = playback_.frameAt(step);
  paintTexts(painter);
  for (size_t lane = 0; lane < playback_.lanes.size(); ++lane) paintLane(painter, lane, frame);
  if (playback_.lanes.empty()) mapOf(0).paint(painter);
  CurvesPainter(painter, playback_, frame.lastMeasured()).paint(curves_);
}

void PlaybackPainter::paintTexts(QPainter& painter) const {
  painter.setPen(textColor());
  if (!heading_.isEmpty()) {
    painter.setFont(large_);
    painter.drawText(heading_, Qt::TextSingleLine,
                     QFontMetricsF(large_).elidedText(Captions::title(playback_), Qt::ElideRight, heading_.width()));
    painter.setFont(font_);
    const QRectF room = heading_.adjusted(0, (kTitleScale + 0.2) * line_, 0, 0);
    QString text = Captions::text(playback_);
    while (text.size() > 2 && metrics_.boundingRect(room, Qt::TextWordWrap, text).height() > room.height())
      text = text.chopped(std::max<qsizetype>(2, text.size() / 20)) + "…";
    painter.drawText(room, Qt::TextWordWrap, text);
  }
  painter.setFont(font_);
  const QRectF key(footer_.topLeft(), QSizeF(footer_.width(), line_));
  mapOf(0).paintKey(painter, key);
  LanePainter::paintKey(painter, playback_, key.translated(0, 1.1 * line_));
  painter.setPen(dimColor());
  painter.drawText(footer_, Qt::AlignBottom,
                   metrics_.elidedText(Captions::source(playback_), Qt::ElideRight, footer_.width()));
}

void PlaybackPainter::paintLane(QPainter& painter, size_t index, SearchPlayback::Frame frame) const {
  const SearchPlayback::Lane& lane = playback_.lanes[index];
  const QRectF area = laneOf(index);
  const QString summary = Captions::strategySummary(playback_, lane, frame.lastMeasured());
  const double room = area.width() - 1.5 * line_;
  const QFontMetricsF boldMetrics(bold_);
  const QString name = boldMetrics.elidedText(Captions::name(lane), Qt::ElideRight,
                                              std::max(room - metrics_.horizontalAdvance(summary), 0.6 * room));
  painter.fillRect(QRectF(area.left(), area.top() + 0.2 * line_, 0.6 * line_, 0.6 * line_),
                   colorOfLane(playback_, index));
  painter.setPen(textColor());
  painter.setFont(bold_);
  painter.drawText(area.adjusted(line_, 0, 0, 0), Qt::TextSingleLine, name);
  painter.setFont(font_);
  painter.drawText(area, Qt::AlignRight,
                   metrics_.elidedText(summary, Qt::ElideRight, room - boldMetrics.horizontalAdvance(name)));

  const HeatMap map = mapOf(index);
  map.paint(painter);
  LanePainter(painter, playback_, index, map).paint(frame);
  if (hasSecondMap(index)) paintSecondMap(painter, index, frame);

  painter.setPen(textColor());
  painter.setFont(lane.seedStatistics ? bold_ : font_);
  painter.drawText(QRectF(area.left(), area.bottom() - captionHeight_, area.width(), captionHeight_), Qt::TextWordWrap,
                   lane.seedStatistics ? Captions::of(*lane.seedStatistics) : Captions::of(playback_, lane, frame));
  painter.setFont(font_);
}

void PlaybackPainter::paintSecondMap(QPainter& painter, size_t lane, SearchPlayback::Frame frame) const {
  const Landscape& truth = *playback_.landscape;
  const auto entitle = [&](bool second, const QString& title) {
    const QRectF area = mapArea(lane, second);
    painter.setPen(dimColor());
    painter.drawText(QRectF(area.left(), area.top() - 1.1 * line_, area.width(), line_), Qt::AlignRight,
                     metrics_.elidedText(title, Qt::ElideRight, area.width()));
  };
  entitle(false, tr("The true times"));
  if (truth.hasLosses()) {
    entitle(true, tr("The loss, as KL divergence"));
    return HeatMap(truth, mapArea(lane, true), metrics_).paintLosses(painter);
  }
  // A random trial asks no model, whose belief then stays as it was.
  const std::vector<Insight>& insights = playback_.lanes[lane].insights;
  int known = std::min(frame.trial, static_cast<int>(insights.size()) - 1);
  while (known > 0 && insights[known].belief.empty()) --known;
  const std::vector<double>& belief = insights[known].belief;
  entitle(true, belief.empty() ? tr("Its model has too few trials") : tr("What its model believes"));
  const Landscape believed = asBelieved(truth, belief);
  const HeatMap map(believed, mapArea(lane, true), metrics_);
  map.paintCells(painter);
  LanePainter(painter, playback_, lane, map).paint(frame);
}

std::vector<int> stepsToSave(const SearchPlayback& playback) {
  constexpr int kMostFrames = 200;
  std::vector<int> steps(std::clamp(playback.steps(), 1, kMostFrames));
  for (int64_t frame = 1; frame < std::ssize(steps); ++frame)
    steps[frame] = static_cast<int>(frame * (playback.steps() - 1) / (std::ssize(steps) - 1));
  return steps;
}

}  // namespace temper::gui
