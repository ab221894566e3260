#include "app/gui/widgets/labels.h"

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

QSize LineLabel::minimumSizeHint() const { return {0, QLabel::minimumSizeHint().height()}; }

bool LineLabel::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && sizeHint().width() > width()) {
    showToolTip(*static_cast<QHelpEvent*>(event), text(), this);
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

LineLabel* dimLabel(const LiveText& text) {
  auto* label = new LineLabel;
  bindText(label, &QLabel::setText, text);
  setTextColor(label, TextColor::Dim);
  return label;
}

LineLabel* strongLabel(const LiveText& text, double scale) {
  auto* label = new LineLabel;
  bindText(label, &QLabel::setText, text);
  setStrongFont(label, scale);
  return label;
}

QLabel* paragraph(const LiveText& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  // Otherwise a long word, which cannot wrap, would widen the window.
  label->setMinimumWidth(1);
  bindText(label, &QLabel::setText, text);
  setTextColor(label, TextColor::Dim);
  return label;
}

void showToolTip(const QHelpEvent& event, const QString& text, QWidget* widget) {
  QToolTip::showText(event.globalPos(), text.isEmpty() ? text : plainToolTip(text), widget);
}

Figure::Figure(const QString& name, const LiveText& caption, QWidget* parent)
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

}  // namespace temper::gui
