#include "app/gui/widgets/canvas.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/view_export.h"

namespace temper::gui {

Canvas::Canvas(const QString& name, const LiveText& accessibleName) {
  setObjectName(name);
  bindText(this, &QWidget::setAccessibleName, accessibleName);
  setFocusPolicy(Qt::WheelFocus);
  ViewExport::offerPicture(this);
}

bool Canvas::event(QEvent* event) {
  if (event->type() == QEvent::Paint && hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
    QWidget::event(event);
    QPainter painter(this);
    painter.setPen(palette().highlight().color());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    return true;
  }
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  showToolTip(*help, describe(help->pos()), this);
  return true;
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::RightButton) return;
  drag_ = Drag{.origin = event->position(),
               .position = event->position(),
               .shifted = event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)};
  dragged_ = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) return;
  dragged_ |= (event->position() - drag_->origin).manhattanLength() >= QApplication::startDragDistance();
  if (!dragged_) return;
  drag_->step = event->position() - std::exchange(drag_->position, event->position());
  dragTo(*drag_);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(drag_, std::nullopt) && !dragged_) clickAt(event->position());
}

}  // namespace temper::gui
