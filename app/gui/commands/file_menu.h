#pragma once

#include "app/gui/commands/command_menu.h"
#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// Opens models and projects.
class FileMenu : public CommandMenu {
  Q_OBJECT

public:
  /// Those that the toolbar and the start page also offer.
  struct SharedActions {
    QAction* openModel = nullptr;
    QAction* openFolder = nullptr;
    QAction* openBlock = nullptr;
    QAction* dimensions = nullptr;
  };

  FileMenu(QWidget* window, Workspace& workspace, JobRunner& jobs);

  const SharedActions& shared() const { return shared_; }

  QMenu* builtIns() const { return builtIns_; }
  /// By its suffix.
  static bool isLesson(const QString& source) { return source.endsWith(".lesson", Qt::CaseInsensitive); }
  static bool isProject(const QString& source);
  /// A model, a project, or a built-in model.
  void open(const QString& source);
  void openProject(const QString& path, Project::Missing missing = Project::Missing::Refuse);

signals:
  void lessonChosen(const QString& path);
  void npuChosen(const QString& file);

private:
  void addProjectActions();
  void createProject(const QString& path);
  void listRecent();

  QWidget* window_;
  Workspace& workspace_;
  JobRunner& jobs_;
  SharedActions shared_;
  QMenu* builtIns_ = nullptr;
  QMenu* recent_ = nullptr;
};

}  // namespace temper::gui
