#pragma once

namespace temper::gui {

/// Gives the running QApplication its name, icon, style and translations.
void setUpApplication();

}  // namespace temper::gui
