#pragma once

#include "app/gui/commands/commands.h"
#include "app/gui/views/choices_bar.h"

namespace temper::gui {

/// Takes code, schedules and trials out of the project, and schedules into it.
class ExportMenu : public CommandMenu {
  Q_OBJECT

public:
  ExportMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, const ChoicesBar& bar);

private:
  void exportSchedules(const QString& file);
  void importSchedules(const QString& file, bool replace);
  void rerun(const QString& folder);

  QWidget* window_;
  Workspace& workspace_;
  JobRunner& jobs_;
};

}  // namespace temper::gui
