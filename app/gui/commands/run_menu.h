#pragma once

#include "app/gui/commands/commands.h"
#include "app/gui/views/choices_bar.h"

namespace temper::gui {

/// Starts, pauses and stops jobs, with the toolbar's choices.
class RunMenu : public CommandMenu {
  Q_OBJECT

public:
  RunMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, ChoicesBar& bar);

signals:
  void studyRequested();
};

}  // namespace temper::gui
