#include "app/gui/support/application.h"

#include <QApplication>
#include <QTranslator>
#include <clocale>

#include "app/gui/support/theme.h"

namespace temper::gui {

void setUpApplication() {
  // Qt adopts the user's locale for the C library, under which the core would parse "0.5" wrongly.
  std::setlocale(LC_NUMERIC, "C");

  QApplication::setOrganizationName("temper");
  QApplication::setApplicationName("temper");
  QApplication::setApplicationDisplayName("Temper");
  QApplication::setApplicationVersion(TEMPER_VERSION);
  QApplication::setWindowIcon(iconNamed("temper"));
  QApplication::setStyle("Fusion");

  // English supplies the plural forms wherever the user's language has no translation.
  for (const QLocale& locale : {QLocale(QLocale::English), QLocale()}) {
    auto* translator = new QTranslator(qApp);
    if (translator->load(locale, "temper", "_", ":/i18n")) QApplication::installTranslator(translator);
  }
}

}  // namespace temper::gui
