#include "app/gui/views/schedule/knob_sweep_map.h"

#include <QKeyEvent>

#include "app/gui/support/appearance.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

KnobSweepMap::KnobSweepMap(ScheduleEditor& editor)
    : Canvas("sweepMap", LIVE(tr("Heat map of the sweep"))), editor_(editor) {
  for (const auto signal : {&ScheduleEditor::changed, &ScheduleEditor::sweptChanged})
    connect(&editor_, signal, this, qOverload<>(&KnobSweepMap::update));
}

HeatMap KnobSweepMap::map() const {
  return {*editor_.swept(), QRectF(rect()).adjusted(0, 2, -2, -1.4 * fontMetrics().height()), QFontMetricsF(font())};
}

QString KnobSweepMap::describe(QPointF position) const {
  const std::optional<int> cell = editor_.swept() ? map().cellAt(position) : std::nullopt;
  return cell ? map().describe(*cell) : QString();
}

void KnobSweepMap::paintEvent(QPaintEvent*) {
  if (!editor_.swept()) return;
  QPainter painter(this);
  const HeatMap shown = map();
  shown.paint(painter);
  shown.paintKey(painter, QRectF(0, height() - fontMetrics().height(), width(), fontMetrics().height()));
  const std::optional<int> cell = editor_.swept()->cellOf(editor_.draft().schedule);
  if (!cell || editor_.swept()->cells[*cell].schedule != editor_.draft().schedule) return;
  painter.setPen(QPen(failureColor(), 3));
  painter.drawRect(shown.rectOf(*cell));
}

void KnobSweepMap::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (!editor_.swept() || key < Qt::Key_Left || key > Qt::Key_Down) return Canvas::keyPressEvent(event);
  const QRectF from = map().rectOf(editor_.swept()->cellOf(editor_.draft().schedule).value_or(0));
  clickAt(from.center() + QPointF(((key == Qt::Key_Right) - (key == Qt::Key_Left)) * from.width(),
                                  ((key == Qt::Key_Down) - (key == Qt::Key_Up)) * from.height()));
}

void KnobSweepMap::clickAt(QPointF position) {
  if (const std::optional<int> cell = editor_.swept() ? map().cellAt(position) : std::nullopt)
    editor_.change(editor_.swept()->cells[*cell].schedule);
}

}  // namespace temper::gui
