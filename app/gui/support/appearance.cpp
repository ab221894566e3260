#include "app/gui/support/appearance.h"

#include <QCoreApplication>
#include <QEvent>

namespace temper::gui {

Appearance& Appearance::instance() {
  static auto* const appearance = new Appearance;
  return *appearance;
}

Appearance::Appearance() : QObject(QCoreApplication::instance()) {
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Appearance::changed);
  parent()->installEventFilter(this);
}

bool Appearance::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if ((type == QEvent::LanguageChange || type == QEvent::ApplicationPaletteChange) && watched == parent())
    timer_.start();
  return false;
}

void keepCurrent(const QObject* context, const std::function<void()>& show) {
  show();
  onAppearanceChange(context, show);
}

}  // namespace temper::gui
