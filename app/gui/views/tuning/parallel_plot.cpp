#include "app/gui/views/tuning/parallel_plot.h"

#include <QKeyEvent>
#include <QPainter>
#include <set>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr double kPickPx = 9;
constexpr size_t kMostSmoothLines = 200;
constexpr int kTimeTicks = 4;

}  // namespace

ParallelPlot::ParallelPlot(Workspace& workspace)
    : Canvas("parallel", LIVE(tr("Parallel coordinates"))), workspace_(workspace) {}

void ParallelPlot::setTrials(std::span<const size_t> trials) {
  const std::vector<Trial>& all = workspace_.snapshot().trials;
  std::map<std::string, std::set<KnobValue>> seen;
  for (const size_t trial : trials) {
    for (const auto& [knob, value] : all[trial].schedule) seen[knob].insert(value);
  }
  axes_.clear();
  for (const auto& [knob, values] : seen) axes_.push_back({knob, {values.begin(), values.end()}});
  if (!trials.empty()) rangeMs_ = {*msOf(all[trials.front()].outcome), *msOf(all[trials.back()].outcome)};
  lines_.clear();
  for (const size_t trial : trials) {
    Line& line = lines_.emplace_back(Line{trial});
    for (const Axis& axis : axes_) {
      const auto value = all[trial].schedule.find(axis.knob);
      line.heights.push_back(value == all[trial].schedule.end() ? 0 : heightOf(axis, value->second));
    }
    line.heights.push_back(heightOf(*msOf(all[trial].outcome)));
  }
  update();
}

void ParallelPlot::clearBrushes() {
  brushes_.clear();
  brushMs_.reset();
  update();
}

bool ParallelPlot::admits(const Trial& trial) const {
  if (brushMs_ && !(msOf(trial.outcome) >= brushMs_->first && msOf(trial.outcome) <= brushMs_->second)) return false;
  return std::ranges::all_of(brushes_, [&](const auto& brush) {
    const auto value = trial.schedule.find(brush.first);
    return value != trial.schedule.end() && value->second >= brush.second.first && value->second <= brush.second.second;
  });
}

QRectF ParallelPlot::area() const {
  const int line = fontMetrics().height();
  return QRectF(rect()).adjusted(30, 2.8 * line, -fontMetrics().horizontalAdvance("00.00 ms") - 10, -0.7 * line);
}

QPointF ParallelPlot::pointOn(size_t axis, double height) const {
  const QRectF box = area();
  return {std::round(box.left() + box.width() * axis / std::max<size_t>(axes_.size(), 1)),
          box.bottom() - height * box.height()};
}

double ParallelPlot::heightOf(const Axis& axis, const KnobValue& value) const {
  const auto place =
      std::min(std::ranges::lower_bound(axis.values, value), axis.values.end() - 1) - axis.values.begin();
  return axis.values.size() == 1 ? 0.5 : place / (axis.values.size() - 1.0);
}

double ParallelPlot::heightOf(double ms) const {
  const auto [low, high] = rangeMs_;
  return low > 0 && high > low ? std::log(ms / low) / std::log(high / low) : 0;
}

double ParallelPlot::msAt(double height) const {
  return rangeMs_.first > 0 ? rangeMs_.first * std::pow(rangeMs_.second / rangeMs_.first, height) : 0;
}

std::optional<QPointF> ParallelPlot::positionOf(const std::string& knob, const KnobValue& value) const {
  const auto axis = std::ranges::find(axes_, knob, &Axis::knob);
  if (axis == axes_.end() || !std::ranges::binary_search(axis->values, value)) return std::nullopt;
  return pointOn(axis - axes_.begin(), heightOf(*axis, value));
}

std::optional<size_t> ParallelPlot::axisAt(QPointF position) const {
  for (size_t axis = 0; axis <= axes_.size() && !lines_.empty(); ++axis) {
    if (std::abs(pointOn(axis, 0).x() - position.x()) <= kPickPx) return axis;
  }
  return std::nullopt;
}

QPolygonF ParallelPlot::pathOf(const Line& line) const {
  QPolygonF path;
  for (const double height : line.heights) path << pointOn(path.size(), height);
  return path;
}

void ParallelPlot::paintEvent(QPaintEvent*) {
  if (lines_.empty()) return;
  QPainter painter(this);
  paintLines(painter);
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (size_t axis = 0; axis <= axes_.size(); ++axis) paintAxis(painter, axis);
}

void ParallelPlot::paintLines(QPainter& painter) const {
  const std::vector<Trial>& all = workspace_.snapshot().trials;
  painter.setRenderHint(QPainter::Antialiasing, lines_.size() <= kMostSmoothLines);
  // Many lines share a stretch between two knobs, and only the topmost shows. So each is drawn once.
  std::map<std::tuple<size_t, double, double>, size_t> layers;
  for (size_t rank = lines_.size(); rank-- > 0;) {
    const Line& line = lines_[rank];
    const size_t layer = admits(all[line.trial]) ? lines_.size() - rank : 0;
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      size_t& top = layers[{axis, line.heights[axis], line.heights[axis + 1]}];
      top = std::max(top, layer);
    }
  }
  std::multimap<size_t, QLineF> ordered;
  for (const auto& [stretch, layer] : layers) {
    const auto [axis, from, to] = stretch;
    ordered.emplace(layer, QLineF(pointOn(axis, from), pointOn(axis + 1, to)));
  }
  for (const auto& [layer, stretch] : ordered) {
    painter.setPen(QPen(layer == 0 ? faintColor() : rankColor(1 - static_cast<double>(layer) / lines_.size()), 0));
    painter.drawLine(stretch);
  }
  const auto* selected = std::get_if<Trial>(&workspace_.detail());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(palette().text(), 2));
  for (const Line& line : lines_) {
    if (selected && all[line.trial].id == selected->id) painter.drawPolyline(pathOf(line));
  }
}

QString ParallelPlot::describe(QPointF position) const {
  const std::optional<size_t> axis = axisAt({position.x(), area().center().y()});
  if (!axis || *axis >= axes_.size() || position.y() > area().top()) return {};
  return (toQString(axes_[*axis].knob) + '\n' + workspace_.helpOn(axes_[*axis].knob)).trimmed();
}

void ParallelPlot::paintAxis(QPainter& painter, size_t index) const {
  const Axis* axis = index < axes_.size() ? &axes_[index] : nullptr;
  const double line = fontMetrics().height();
  const double spacing = pointOn(1, 0).x() - pointOn(0, 0).x();
  const QPointF top = pointOn(index, 1);
  painter.setPen(hasFocus() && index == keyAxis_ ? accentColor() : dimColor());
  painter.drawLine(top, pointOn(index, 0));

  std::optional<std::pair<double, double>> brush;
  if (!axis && brushMs_) brush = {std::max(heightOf(brushMs_->first), 0.0), std::min(heightOf(brushMs_->second), 1.0)};
  if (axis && brushes_.contains(axis->knob)) {
    brush = {heightOf(*axis, brushes_.at(axis->knob).first), heightOf(*axis, brushes_.at(axis->knob).second)};
  }
  if (brush)
    painter.fillRect(QRectF(pointOn(index, brush->second), pointOn(index, brush->first)).adjusted(-3, -5, 4, 5),
                     accentColor());

  // Names take turns on two lines, which gives each twice the room.
  painter.setPen(palette().text().color());
  const QString name =
      fontMetrics().elidedText(axis ? toQString(axis->knob) : tr("Time"), Qt::ElideMiddle, qRound(2 * spacing) - 6);
  const double half = fontMetrics().horizontalAdvance(name) / 2.0;
  painter.drawText(QPointF(std::max(top.x() - half, 0.0), line * (index % 2 + 0.85)), name);

  const int count = axis ? static_cast<int>(axis->values.size()) : kTimeTicks;
  const int stride = std::max(qCeil(count * line / std::max(area().height(), 1.0)), 1);
  for (int tick = 0; tick < count; tick += stride) {
    const double height = axis ? heightOf(*axis, axis->values[tick]) : tick / (count - 1.0);
    const QString text =
        axis ? fontMetrics().elidedText(Text::of(axis->values[tick]), Qt::ElideRight, qRound(spacing) - 4)
             : Text::milliseconds(msAt(height));
    const QRectF box(pointOn(index, height) + QPointF(4, -line / 2),
                     QSizeF(fontMetrics().horizontalAdvance(text) + 1, line));
    QColor translucent = palette().base().color();
    translucent.setAlphaF(0.8F);
    painter.fillRect(box, translucent);
    painter.drawText(box, Qt::AlignCenter, text);
  }
}

void ParallelPlot::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Escape) {
    clearBrushes();
  } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && !axes_.empty()) {
    keyAxis_ = (keyAxis_ + (key == Qt::Key_Right ? 1 : axes_.size() - 1)) % axes_.size();
  } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && keyAxis_ < axes_.size()) {
    const auto& [knob, values] = axes_[keyAxis_];
    const ptrdiff_t now =
        brushes_.contains(knob) ? std::ranges::lower_bound(values, brushes_[knob].first) - values.begin() : -1;
    const KnobValue& value =
        values[std::clamp<ptrdiff_t>(now + (key == Qt::Key_Up ? 1 : -1), 0, std::ssize(values) - 1)];
    brushes_[knob] = {value, value};
  } else {
    return Canvas::keyPressEvent(event);
  }
  emit brushChanged();
}

void ParallelPlot::clickAt(QPointF position) {
  if (const std::optional<size_t> axis = axisAt(position)) {
    *axis < axes_.size() ? static_cast<void>(brushes_.erase(axes_[*axis].knob)) : brushMs_.reset();
    return emit brushChanged();
  }
  const double along = (position.x() - area().left()) / area().width() * axes_.size();
  if (along < 0 || along >= axes_.size()) return;
  const auto axis = static_cast<size_t>(along);
  for (const Line& line : lines_) {
    const Trial& trial = workspace_.snapshot().trials[line.trial];
    const double height = std::lerp(line.heights[axis], line.heights[axis + 1], along - axis);
    if (admits(trial) && std::abs(pointOn(axis, height).y() - position.y()) < kPickPx / 2)
      return workspace_.select(trial.kernel, trial);
  }
}

void ParallelPlot::dragTo(const Drag& drag) {
  const std::optional<size_t> index = axisAt(drag.origin);
  if (!index) return;
  const auto heightAt = [this](QPointF point) { return (area().bottom() - point.y()) / area().height(); };
  const auto [low, high] = std::minmax({heightAt(drag.origin), heightAt(drag.position)});
  if (*index == axes_.size()) {
    brushMs_ = {msAt(low), msAt(high)};
  } else {
    const std::vector<KnobValue>& values = axes_[*index].values;
    const auto nearest = [&](double height) {
      return values[std::lround(std::clamp(height, 0.0, 1.0) * (values.size() - 1))];
    };
    brushes_[axes_[*index].knob] = {nearest(low), nearest(high)};
  }
  emit brushChanged();
}

}  // namespace temper::gui
