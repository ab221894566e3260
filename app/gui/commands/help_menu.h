#pragma once

#include "app/gui/commands/command_menu.h"

namespace temper::gui {

class Pages;

class HelpMenu : public CommandMenu {
  Q_OBJECT

public:
  HelpMenu(QWidget* window, const Pages& pages);

private:
  void showKeys();
  void showAbout();
};

}  // namespace temper::gui
