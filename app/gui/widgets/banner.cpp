#include "app/gui/widgets/banner.h"

#include <QBoxLayout>
#include <QPushButton>

#include "app/gui/support/theme.h"

namespace temper::gui {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel) {
  QPalette colors = palette();
  colors.setColor(QPalette::Window, mixed(failureColor(), colors.base().color(), 0.15F));
  setPalette(colors);
  setAutoFillBackground(true);

  label_->setTextFormat(Qt::PlainText);
  label_->setWordWrap(true);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // Otherwise a long path, which cannot wrap, would widen the window.
  label_->setMinimumWidth(1);
  label_->setAccessibleName(tr("Error"));

  auto* icon = new QLabel;
  icon->setPixmap(iconNamed("error").pixmap(20));
  auto* dismiss = new QPushButton(tr("Dismiss"));
  connect(dismiss, &QPushButton::clicked, this, &Banner::clear);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 8, 14, 8);
  layout->setSpacing(10);
  layout->addWidget(icon);
  layout->addWidget(label_, 1);
  layout->addWidget(dismiss);
  hide();
}

void Banner::report(const QWidget* widget, const QString& message) {
  while (widget->parentWidget()) widget = widget->parentWidget();
  widget->findChild<Banner*>()->setMessage(message);
}

void Banner::addMessage(const QString& more) {
  constexpr int kEarlierLines = 5;
  if (!message().contains(more)) setMessage((message().section('\n', -kEarlierLines) + '\n' + more).trimmed());
}

void Banner::setMessage(const QString& message) {
  label_->setText(message);
  setVisible(!message.isEmpty());
}

}  // namespace temper::gui
