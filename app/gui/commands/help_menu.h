#pragma once

#include "app/gui/commands/command_menu.h"

namespace temper::gui {

class HelpMenu : public CommandMenu {
  Q_OBJECT

public:
  explicit HelpMenu(QWidget* window);

private:
  void showKeys();
  void showAbout();
};

}  // namespace temper::gui
