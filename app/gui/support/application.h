#pragma once

#include <QString>
#include <vector>

#include "backends/targets.h"

namespace temper::gui {

struct Language {
  QString code;
  QString name;  ///< In that language.
};

/// English first. The others are model-translated.
const std::vector<Language>& languages();

/// Gives the running QApplication its name, icon and style, and applies the preferences.
void setUpApplication();

/// The user's colours and language. Widgets that exist keep theirs.
void applyPreferences();

/// listTargets, asked once, since that starts the GPU's driver.
const std::vector<TargetInfo>& knownTargets();

}  // namespace temper::gui
