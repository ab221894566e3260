#include "app/gui/widgets/layouts.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

#include "app/gui/support/appearance.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

QSplitter* splitter(std::initializer_list<std::pair<QWidget*, int>> parts) {
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setChildrenCollapsible(false);
  setThemedStyleSheet(splitter, "QSplitter::handle { border-top: 1px solid @faint; margin: 3px 0; }");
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
  layout->addWidget(rest, 1);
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

QWidget* sidePanel(QWidget* panel, int marginPx, int leastWidthPx) {
  auto* scroll = new QScrollArea;
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setWidgetResizable(true);
  scroll->setWidget(panel);
  keepCurrent(scroll, [=] {
    panel->layout()->activate();
    scroll->setFixedWidth(std::max(panel->minimumSizeHint().width() + marginPx, leastWidthPx));
  });
  return scroll;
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
