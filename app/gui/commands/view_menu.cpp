#include "app/gui/commands/view_menu.h"

#include <QActionGroup>
#include <QDockWidget>

#include "app/gui/support/application.h"
#include "app/gui/support/preferences.h"
#include "app/gui/widgets/controls.h"

namespace temper::gui {

ViewMenu::ViewMenu(QWidget* window, Pages& pages, const QList<QDockWidget*>& docks)
    : CommandMenu(LIVE(tr("&View")), window) {
  start_ = add("start", LIVE(tr("&Start Page")), tr("Ctrl+0"), [&pages] { pages.showStart(); });
  for (int tab = 0; tab < pages.tabs().count(); ++tab) {
    add({}, LiveText([&pages, tab] { return pages.tabs().tabText(tab); }),
        Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + tab), [&pages, tab] { pages.showTab(tab); });
  }
  addSeparator();
  for (const QDockWidget* dock : docks) addAction(dock->toggleViewAction());
  add("resetLayout", LIVE(tr("&Reset the Layout")), {}, [this] { emit layoutReset(); });
  addSeparator();

  QMenu* colors = addSubmenu(LIVE(tr("&Colours")));
  const auto addScheme = [&](const QString& name, const LiveText& text, Scheme scheme) {
    addChoice(colors, name, text, Preferences::scheme() == scheme, [scheme] { Preferences::setScheme(scheme); });
  };
  addScheme("systemColors", LIVE(tr("As the System")), Scheme::System);
  addScheme("light", LIVE(tr("Light")), Scheme::Light);
  addScheme("dark", LIVE(tr("Dark")), Scheme::Dark);

  QMenu* languageMenu = addSubmenu(LIVE(tr("&Language")));
  const auto addLanguage = [&](const QString& code, const LiveText& text) {
    addChoice(languageMenu, "language_" + code, text, Preferences::language() == code,
              [code] { Preferences::setLanguage(code); });
  };
  addLanguage({}, LIVE(tr("As the System")));
  for (const Language& language : languages()) {
    const QString name = language.name;
    addLanguage(language.code, language.modelTranslated ? LIVE(tr("%1 (model-translated)").arg(name)) : name);
  }
}

void ViewMenu::addChoice(QMenu* menu, const QString& name, const LiveText& text, bool chosen,
                         const std::function<void()>& store) {
  QAction* action = addActionTo(menu, text, {}, [store] {
    store();
    applyPreferences();
  });
  action->setObjectName(name);
  action->setCheckable(true);
  action->setChecked(chosen);
  action->setActionGroup(menu->actions().size() == 1 ? new QActionGroup(menu) : menu->actions().front()->actionGroup());
}

}  // namespace temper::gui
