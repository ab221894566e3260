#include "app/gui/commands/view_menu.h"

#include <QActionGroup>
#include <QDockWidget>

#include "app/gui/support/application.h"
#include "app/gui/support/preferences.h"

namespace temper::gui {

ViewMenu::ViewMenu(QWidget* window, Pages& pages, const QList<QDockWidget*>& docks) : CommandMenu(tr("&View"), window) {
  add("start", tr("&Start Page"), tr("Ctrl+0"), [&pages] { pages.showStart(); });
  for (int tab = 0; tab < pages.tabs().count(); ++tab) {
    add({}, pages.tabs().tabText(tab), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + tab),
        [&pages, tab] { pages.showTab(tab); });
  }
  addSeparator();
  for (const QDockWidget* dock : docks) addAction(dock->toggleViewAction());
  add("resetLayout", tr("&Reset the Layout"), {}, [this] { emit layoutReset(); });
  addSeparator();

  QMenu* colors = addMenu(tr("&Colours"));
  const auto addScheme = [&](const QString& name, const QString& text, Scheme scheme) {
    addChoice(colors, name, text, Preferences::scheme() == scheme, [scheme] { Preferences::setScheme(scheme); });
  };
  addScheme("systemColors", tr("As the System"), Scheme::System);
  addScheme("light", tr("Light"), Scheme::Light);
  addScheme("dark", tr("Dark"), Scheme::Dark);

  QMenu* tongues = addMenu(tr("&Language"));
  const auto addLanguage = [&](const QString& code, const QString& text) {
    addChoice(tongues, "language_" + code, text, Preferences::language() == code,
              [code] { Preferences::setLanguage(code); });
  };
  addLanguage({}, tr("As the System"));
  for (const auto& [code, name] : languages())
    addLanguage(code, code == "en" ? name : tr("%1 (model-translated)").arg(name));
}

void ViewMenu::addChoice(QMenu* menu, const QString& name, const QString& text, bool chosen,
                         const std::function<void()>& store) {
  QAction* action = menu->addAction(text, this, [this, store] {
    store();
    emit preferencesChanged();
  });
  action->setObjectName(name);
  action->setCheckable(true);
  action->setChecked(chosen);
  action->setActionGroup(menu->actions().size() == 1 ? new QActionGroup(menu) : menu->actions().front()->actionGroup());
}

}  // namespace temper::gui
