#include "app/gui/widgets/banner.h"

#include <QBoxLayout>
#include <QPushButton>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"

namespace temper::gui {

Banner::Banner(Kind kind) : label_(new QLabel) {
  const bool error = kind == Kind::Error;
  const char* name = error ? "error" : "note";
  setObjectName(name);
  keepCurrent(this, [this, error] {
    QPalette colors;
    colors.setColor(QPalette::Window, mixed(error ? failureColor() : accentColor(), baseColor(), 0.15F));
    setPalette(colors);
  });
  setAutoFillBackground(true);

  label_->setTextFormat(Qt::PlainText);
  label_->setWordWrap(true);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // Otherwise a long path, which cannot wrap, would widen the window.
  label_->setMinimumWidth(1);
  bindText(label_, &QWidget::setAccessibleName, error ? LIVE(tr("Error")) : LIVE(tr("Note")));

  auto* icon = new QLabel;
  icon->setPixmap(iconNamed(name).pixmap(20));
  QPushButton* dismiss = pushButton("dismiss", LIVE(tr("Dismiss")), [this] { clear(); });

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
  widget->findChild<Banner*>("error")->setMessage(message);
}

void Banner::addMessage(const QString& more) {
  constexpr int kEarlierLines = 5;
  if (!message().contains(Text::withControls(more)))
    setMessage((message().section('\n', -kEarlierLines) + '\n' + more).trimmed());
}

void Banner::setMessage(const QString& message) {
  label_->setText(Text::withControls(message));
  setVisible(!message.isEmpty());
}

}  // namespace temper::gui
