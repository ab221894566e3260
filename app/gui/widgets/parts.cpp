#include "app/gui/widgets/parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHelpEvent>
#include <QPainter>
#include <QPushButton>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>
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

void showToolTip(const QHelpEvent& event, const QString& text, QWidget* widget) {
  QToolTip::showText(event.globalPos(), text.isEmpty() ? text : plainToolTip(text), widget);
}

QComboBox* comboBox(const QString& name, const QString& accessibleName, const QStringList& items) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setAccessibleName(accessibleName);
  box->setToolTip(accessibleName);
  box->addItems(items);
  return box;
}

QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& pressed) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  QObject::connect(button, &QPushButton::clicked, button, pressed);
  return button;
}

QWidget* saveButton(QWidget* widget) {
  auto* button = new QToolButton;
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);  // The keyboard has Ctrl+S.
  for (QAction* action : widget->actions()) {
    if (action->shortcut() == QKeySequence::Save) button->setDefaultAction(action);
  }
  return button;
}

QTabWidget* tabWidget(const QString& name, const QString& accessibleName) {
  auto* tabs = new QTabWidget;
  tabs->setObjectName(name);
  tabs->setAccessibleName(accessibleName);
  tabs->setDocumentMode(true);
  tabs->tabBar()->setAccessibleName(accessibleName);
  tabs->tabBar()->setDrawBase(false);
  tabs->tabBar()->setStyleSheet(themed(R"(
    QTabBar::tab { color: @dim; padding: 5px 11px; border-bottom: 2px solid transparent; }
    QTabBar::tab:selected { color: palette(text); border-color: palette(highlight); }
    QTabBar::tab:selected:focus { background: @selection; }
  )"));
  return tabs;
}

QSplitter* splitter(std::initializer_list<std::pair<QWidget*, int>> parts) {
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setChildrenCollapsible(false);
  splitter->setStyleSheet(themed("QSplitter::handle { border-top: 1px solid @faint; margin: 3px 0; }"));
  QList<int> sizes;
  for (const auto& [widget, weight] : parts) {
    splitter->addWidget(widget);
    sizes << 1000 * weight;
  }
  splitter->setSizes(sizes);
  return splitter;
}

QBoxLayout* row(std::initializer_list<QWidget*> widgets) {
  auto* layout = new QHBoxLayout;
  for (QWidget* widget : widgets) widget ? layout->addWidget(widget) : layout->addStretch(1);
  return layout;
}

QWidget* stacked(QWidget* top, QWidget* rest) {
  auto* widget = new QWidget;
  auto* layout = new QVBoxLayout(widget);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(top);
  if (rest) layout->addWidget(rest, 1);
  return widget;
}

QBoxLayout* pageLayout(QWidget* page) {
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(14, 10, 10, 6);
  return layout;
}

QWidget* titled(QWidget* title, QWidget* widget, QWidget* control) {
  auto* whole = new QWidget;
  auto* layout = new QVBoxLayout(whole);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  QBoxLayout* heading = row({title, nullptr, saveButton(widget)});
  if (control) heading->insertWidget(2, control);
  layout->addLayout(heading);
  layout->addWidget(widget, 1);
  return whole;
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
