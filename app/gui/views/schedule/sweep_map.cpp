#include "app/gui/views/schedule/sweep_map.h"

#include <QKeyEvent>

#include "app/gui/support/theme.h"

namespace temper::gui {

SweepMap::SweepMap(ScheduleDesk& desk) : Canvas("sweepMap", tr("Heat map of the sweep")), desk_(desk) {
  for (const auto signal : {&ScheduleDesk::changed, &ScheduleDesk::sweptChanged})
    connect(&desk_, signal, this, qOverload<>(&SweepMap::update));
}

HeatMap SweepMap::map() const {
  return {*desk_.swept(), QRectF(rect()).adjusted(0, 2, -2, -1.4 * fontMetrics().height()), QFontMetricsF(font())};
}

QString SweepMap::describe(QPointF position) const {
  const std::optional<int> cell = desk_.swept() ? map().cellAt(position) : std::nullopt;
  return cell ? map().describe(*cell) : QString();
}

void SweepMap::paintEvent(QPaintEvent*) {
  if (!desk_.swept()) return;
  QPainter painter(this);
  const HeatMap shown = map();
  shown.paint(painter);
  shown.paintKey(painter, QRectF(0, height() - fontMetrics().height(), width(), fontMetrics().height()));
  const std::optional<int> cell = desk_.swept()->cellOf(desk_.draft().schedule);
  if (!cell || desk_.swept()->cells[*cell].schedule != desk_.draft().schedule) return;
  painter.setPen(QPen(failureColor(), 3));
  painter.drawRect(shown.rectOf(*cell));
}

void SweepMap::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (!desk_.swept() || key < Qt::Key_Left || key > Qt::Key_Down) return Canvas::keyPressEvent(event);
  const QRectF from = map().rectOf(desk_.swept()->cellOf(desk_.draft().schedule).value_or(0));
  clickAt(from.center() + QPointF(((key == Qt::Key_Right) - (key == Qt::Key_Left)) * from.width(),
                                  ((key == Qt::Key_Down) - (key == Qt::Key_Up)) * from.height()));
}

void SweepMap::clickAt(QPointF position) {
  if (const std::optional<int> cell = desk_.swept() ? map().cellAt(position) : std::nullopt)
    desk_.change(desk_.swept()->cells[*cell].schedule);
}

}  // namespace temper::gui
