#include "app/gui/views/parts.h"

#include <QBoxLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

LineLabel::LineLabel(const QString& text, QWidget* parent) : QLabel(parent) {
  setTextFormat(Qt::PlainText);
  setText(text);
}

QSize LineLabel::minimumSizeHint() const { return {0, fontMetrics().height()}; }

bool LineLabel::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && sizeHint().width() > width()) {
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
  }
  return QLabel::event(event);
}

void LineLabel::paintEvent(QPaintEvent*) {
  const QRect area = contentsRect();
  const bool fits = fontMetrics().horizontalAdvance(text()) <= area.width();
  QPainter(this).drawText(area, alignment().toInt() | Qt::TextSingleLine,
                          fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

LineLabel* dimLabel(const QString& text) {
  auto* label = new LineLabel(text);
  setTextColor(label, dimColor());
  return label;
}

LineLabel* strongLabel(const QString& text, double scale) {
  auto* label = new LineLabel(text);
  setStrongFont(label, scale);
  return label;
}

QLabel* paragraph(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  // Otherwise a long word, which cannot wrap, would widen the window.
  label->setMinimumWidth(1);
  label->setText(text);
  setTextColor(label, dimColor());
  return label;
}

Figure::Figure(const QString& name, const QString& caption, QWidget* parent)
    : QWidget(parent), value_(strongLabel({}, 1.6)), remark_(dimLabel()) {
  setObjectName(name);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(1);
  for (LineLabel* label : {dimLabel(caption), value_, remark_}) layout->addWidget(label);
}

void Figure::setValue(const QString& value, const QString& remark) {
  value_->setText(value);
  remark_->setText(remark);
}

ViewOrHint::ViewOrHint(QWidget* parent) : QStackedWidget(parent), hint_(paragraph()) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setMargin(24);
  addWidget(hint_);
  addWidget(new QWidget);
}

void ViewOrHint::setHint(const QString& hint) {
  hint_->setText(hint);
  setCurrentWidget(hint.isEmpty() ? content() : hint_);
}

}  // namespace temper::gui
