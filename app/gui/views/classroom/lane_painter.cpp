#include "app/gui/views/classroom/lane_painter.h"

#include <cmath>
#include <numbers>

#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

/// Of a long run, only so many of the latest trials are dots.
constexpr int kMostDots = 400;
constexpr size_t kMostMembers = 128;

/// The marks lie on the map, whose colours are the same in light and dark.
constexpr QRgb kMarkInk = 0x1b1e23;
constexpr QRgb kCrossoverInk = 0xcc2f8a;
constexpr QRgb kSkippedInk = 0xd01c1c;

void outlined(QPainter& painter, const QPen& pen, const std::function<void()>& draw) {
  for (const QPen& each : {QPen(Qt::white, pen.widthF() + 1.5), pen}) {
    painter.setPen(each);
    draw();
  }
}

QRectF around(QPointF centre, double radius) {
  return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

void paintReachMark(QPainter& painter, QPointF centre, double radius) {
  painter.setBrush(Qt::NoBrush);
  outlined(painter, QPen(QColor(kMarkInk), radius / 5), [&] { painter.drawRect(around(centre, radius)); });
}

void paintSkippedMark(QPainter& painter, QPointF centre, double radius) {
  const QRectF box = around(centre, radius);
  outlined(painter, QPen(QColor(kSkippedInk), radius / 2.5), [&] {
    painter.drawLines(QList{QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())});
  });
}

void paintBatchMark(QPainter& painter, QPointF centre, double radius) {
  painter.setBrush(Qt::NoBrush);
  outlined(painter, QPen(QColor(kMarkInk), radius / 5), [&] {
    painter.drawPolygon(QPolygonF({centre + QPointF(radius, 0), centre + QPointF(0, radius),
                                   centre - QPointF(radius, 0), centre - QPointF(0, radius)}));
  });
}

void paintDescent(QPainter& painter, const QLineF& line, double radius, bool crossover) {
  outlined(painter, QPen(QColor(crossover ? kCrossoverInk : kMarkInk), std::max(radius / 4, 1.6)),
           [&] { painter.drawLine(line); });
}

void paintMember(QPainter& painter, QPointF centre, double radius, const QColor& fill) {
  painter.setPen(QPen(QColor(kMarkInk), 1));
  painter.setBrush(fill);
  painter.drawEllipse(centre, radius, radius);
}

/// A triangle, since a ring is a local minimum.
void paintParent(QPainter& painter, QPointF centre, double radius) {
  painter.setPen(QPen(QColor(kMarkInk), 1));
  painter.setBrush(Qt::white);
  painter.drawPolygon(
      QPolygonF({{0, -1.4 * radius}, {1.2 * radius, 0.8 * radius}, {-1.2 * radius, 0.8 * radius}}).translated(centre));
}

bool anyInsight(const SearchPlayback& playback, const std::function<bool(const Insight&)>& holds) {
  return std::ranges::any_of(playback.lanes,
                             [&](const auto& lane) { return std::ranges::any_of(lane.insights, holds); });
}

bool walks(const Insight& insight) { return !insight.reach.empty(); }
bool breeds(const Insight& insight) { return !insight.generations.empty(); }

}  // namespace

QColor colorOfLane(const SearchPlayback& playback, size_t lane) {
  const std::string& strategy = playback.lanes[lane].strategy;
  const bool first =
      std::ranges::count(std::span(playback.lanes).first(lane), strategy, &SearchPlayback::Lane::strategy) == 0;
  return first ? colorOfStrategy(strategy) : colorOfSeries(6 + lane % 2);
}

LanePainter::LanePainter(QPainter& painter, const SearchPlayback& playback, size_t lane, const HeatMap& map)
    : painter_(painter),
      playback_(playback),
      lane_(playback.lanes[lane]),
      map_(map),
      color_(colorOfLane(playback, lane)),
      radius_(0.2 * std::min({map.rectOf(0).width(), map.rectOf(0).height(), 2.0 * painter.fontMetrics().height()})) {}

void LanePainter::paint(SearchPlayback::Frame frame) const {
  painter_.save();
  painter_.setRenderHint(QPainter::Antialiasing);
  const Insight* insight = lane_.insightAt(frame.trial);
  const bool breeding = insight && frame.generation && !insight->generations.empty();
  if (insight && !frame.generation) paintReach(*insight);
  const int last = std::min(frame.lastMeasured(), static_cast<int>(lane_.trials.size()) - 1);
  painter_.setOpacity(breeding ? 0.3 : 1);
  paintTrials(last, last == frame.trial);
  painter_.setOpacity(1);
  if (breeding) paintGeneration(*insight, std::min<size_t>(*frame.generation, insight->generations.size() - 1));
  if (insight && !frame.generation) paintBatch(*insight);
  painter_.restore();
}

void LanePainter::paintTrials(int last, bool latest) const {
  const int first = std::max(last - kMostDots, 0);
  std::set<int> steppedFrom;
  for (int trial = first; trial <= last; ++trial) steppedFrom.insert(lane_.trials[trial].reason.parent.value_or(-1));
  for (int trial = first; trial <= last; ++trial) {
    const Reason& reason = lane_.trials[trial].reason;
    if (!reason.parent || *reason.parent >= trial || reason.move == Move::Evolve) continue;
    const bool taken =
        reason.state.contains("accepted") ? reason.state.at("accepted") != 0 : steppedFrom.contains(trial);
    if (!taken && trial != last) continue;
    outlined(painter_, QPen(color_, radius_ / (taken ? 1.6 : 4)),
             [&] { painter_.drawLine(rectOf(*reason.parent).center(), rectOf(trial).center()); });
  }
  painter_.setPen(QPen(Qt::white, radius_ / 3));
  painter_.setBrush(color_);
  for (int trial = first; trial <= last; ++trial) {
    const double size = latest && trial == last ? 1.7 * radius_ : radius_;
    painter_.drawEllipse(rectOf(trial).center(), size, size);
  }
  painter_.setBrush(Qt::NoBrush);
  if (const std::optional<int> current = currentPointOf(lane_, last))
    outlined(painter_, QPen(color_, radius_ / 2), [&] { painter_.drawRect(rectOf(*current)); });
}

void LanePainter::paintReach(const Insight& insight) const {
  for (const Point& point : insight.reach) {
    const QPointF centre = map_.rectOf(playback_.landscape->cellAt(point)).center();
    std::ranges::count(insight.skipped, point) > 0 ? paintSkippedMark(painter_, centre, 1.2 * radius_)
                                                   : paintReachMark(painter_, centre, 1.3 * radius_);
  }
}

void LanePainter::paintBatch(const Insight& insight) const {
  for (const Point& point : insight.batch)
    paintBatchMark(painter_, map_.rectOf(playback_.landscape->cellAt(point)).center(), 2.3 * radius_);
}

/// Members that share a cell lie on a spiral in it.
QPointF LanePainter::placeOf(const Generation& generation, size_t member) const {
  const Point& point = generation[member].point;
  const auto earlier =
      static_cast<double>(std::ranges::count(std::span(generation).first(member), point, &Bred::point));
  const double angle = earlier * std::numbers::pi * (3 - std::sqrt(5));
  return map_.rectOf(playback_.landscape->cellAt(point)).center() +
         std::min(0.9 * std::sqrt(earlier), 2.2) * radius_ * QPointF(std::cos(angle), std::sin(angle));
}

/// A parent grows with its children, so selection can be seen.
void LanePainter::paintGeneration(const Insight& insight, size_t number) const {
  const Generation& children = insight.generations[number];
  const size_t shown = std::min(children.size(), kMostMembers);
  std::map<int, int> offspring;
  for (size_t member = 0; member < shown; ++member) {
    const Bred& child = children[member];
    for (const std::optional<int> parent : {child.parent, child.mate}) {
      if (!parent) continue;
      ++offspring[*parent];
      paintDescent(painter_, {placeOf(insight.generations[number - 1], *parent), placeOf(children, member)}, radius_,
                   child.mate.has_value());
    }
  }
  for (const auto& [parent, count] : offspring)
    paintParent(painter_, placeOf(insight.generations[number - 1], parent),
                radius_ * std::min(0.5 + 0.4 * std::sqrt(count), 1.8));
  for (size_t member = 0; member < shown; ++member)
    paintMember(painter_, placeOf(children, member), 0.65 * radius_, color_);
  if (number + 1 == insight.generations.size()) paintBatch(insight);
}

bool LanePainter::needsKey(const SearchPlayback& playback) {
  return anyInsight(playback, walks) || anyInsight(playback, breeds);
}

void LanePainter::paintKey(QPainter& painter, const SearchPlayback& playback, const QRectF& line) {
  const double size = line.height();
  double x = line.left();
  const auto entry = [&](const QString& text, const std::function<void(QPointF)>& mark) {
    mark({x + size / 2, line.center().y()});
    painter.setPen(dimColor());
    painter.drawText(QRectF(x + 1.3 * size, line.top(), std::max(line.right() - x - 1.3 * size, 0.0), size),
                     Qt::AlignVCenter, text);
    x += 2.1 * size + painter.fontMetrics().horizontalAdvance(text);
  };
  const auto descent = [&](bool crossover) {
    return [&, crossover](QPointF at) {
      paintDescent(painter, {at - QPointF(size / 2, 0), at + QPointF(size / 2, 0)}, size / 2, crossover);
    };
  };
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  if (anyInsight(playback, walks))
    entry(tr("within reach"), [&](QPointF at) { paintReachMark(painter, at, 0.3 * size); });
  if (anyInsight(playback, [](const Insight& insight) { return !insight.skipped.empty(); }))
    entry(tr("skipped"), [&](QPointF at) { paintSkippedMark(painter, at, 0.28 * size); });
  if (anyInsight(playback, breeds)) {
    entry(tr("parent"), [&](QPointF at) { paintParent(painter, at, 0.3 * size); });
    entry(tr("mutation"), descent(false));
    entry(tr("crossover"), descent(true));
    entry(tr("to be measured"), [&](QPointF at) { paintBatchMark(painter, at, 0.42 * size); });
  }
  painter.restore();
}

}  // namespace temper::gui
