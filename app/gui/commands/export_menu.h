#pragma once

#include "app/gui/commands/command_menu.h"
#include "app/gui/views/tuning_options_bar.h"

namespace temper::gui {

/// Takes code, schedules and trials out of the project, and schedules into it.
class ExportMenu : public CommandMenu {
  Q_OBJECT

public:
  ExportMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, const TuningOptionsBar& bar);

private:
  void exportSchedules(const QString& file);
  void importSchedules(const QString& file, bool replace);

  QWidget* window_;
  Workspace& workspace_;
  JobRunner& jobs_;
};

}  // namespace temper::gui
