#pragma once

#include "app/gui/commands/command_menu.h"
#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// What can be done to the focus.
class EditMenu : public CommandMenu {
  Q_OBJECT

public:
  EditMenu(QWidget* window, Workspace& workspace, JobRunner& jobs);
};

}  // namespace temper::gui
