#include "app/gui/support/application.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QTranslator>
#include <clocale>

#include "app/gui/support/preferences.h"
#include "app/gui/support/style.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

const std::vector<Language>& languages() {
  static const std::vector<Language> all{{"en", "English"}, {"es", "Español", true}, {"zh_CN", "简体中文", true}};
  return all;
}

void setUpApplication() {
  // Qt adopts the user's locale for the C library, under which the core would parse "0.5" wrongly.
  std::setlocale(LC_NUMERIC, "C");

  QApplication::setOrganizationName("temper");
  QApplication::setApplicationName("temper");
  QApplication::setApplicationDisplayName("Temper");
  QApplication::setApplicationVersion(TEMPER_VERSION);
  QApplication::setDesktopFileName("temper");
  QApplication::setWindowIcon(iconNamed("temper"));
  QApplication::setStyle(makeStyle());
  applyPreferences();
}

void applyPreferences() {
  applyScheme(Preferences::scheme());
  qDeleteAll(qApp->findChildren<QTranslator*>());
  const auto install = [](const QLocale& locale, const char* name, const QString& folder) {
    auto* translator = new QTranslator(qApp);
    if (translator->load(locale, name, "_", folder)) QApplication::installTranslator(translator);
    return QLocale(translator->isEmpty() ? "en" : translator->language());
  };
  // English supplies the plural forms wherever the user's language has no translation.
  install(QLocale(QLocale::English), "temper", ":/i18n");
  const QString chosen = Preferences::language();
  const QLocale spoken = install(chosen.isEmpty() ? QLocale() : QLocale(chosen), "temper", ":/i18n");
  install(spoken, "engine", ":/i18n");
  install(spoken, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

const std::vector<TargetInfo>& knownTargets() {
  static const std::vector<TargetInfo> targets = listTargets();
  return targets;
}

}  // namespace temper::gui
