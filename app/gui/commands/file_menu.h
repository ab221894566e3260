#pragma once

#include "app/gui/commands/commands.h"
#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// Opens models and projects.
class FileMenu : public CommandMenu {
  Q_OBJECT

public:
  FileMenu(QWidget* window, Workspace& workspace, JobRunner& jobs);

  QMenu* builtIns() const { return builtIns_; }
  /// By its suffix.
  static bool isProject(const QString& source);
  /// A model, a project, or a built-in model.
  void open(const QString& source);
  void openProject(const QString& path, Project::Missing missing = Project::Missing::Refuse);

signals:
  void npuChosen(const QString& file);

private:
  void addProjectActions();
  void createProject(const QString& path);
  void listRecent();

  QWidget* window_;
  Workspace& workspace_;
  JobRunner& jobs_;
  QMenu* builtIns_ = nullptr;
  QMenu* recent_ = nullptr;
};

}  // namespace temper::gui
