#pragma once

#include <QString>
#include <vector>

#include "backends/targets.h"

namespace temper::gui {

struct Language {
  QString code;
  QString name;  ///< In that language.
  bool modelTranslated = false;
};

/// English first.
const std::vector<Language>& languages();

/// Gives the running QApplication its name, icon and style, and applies the preferences.
void setUpApplication();

/// Installs the user's colours and language. Open windows follow once the event loop runs.
void applyPreferences();

/// listTargets, asked once, since that starts the GPU's driver.
const std::vector<TargetInfo>& knownTargets();

}  // namespace temper::gui
