#pragma once

#include <QMainWindow>

#include "app/gui/state/classroom.h"
#include "app/gui/state/npu_experiments.h"
#include "app/gui/state/schedule_editor.h"

namespace temper::gui {

class Banner;
class TuningOptionsBar;
class CommandMenu;
class FileMenu;
class Pages;
class ProjectTree;
class RunMenu;
class ViewMenu;

/// Arranges the views and the menus around one Workspace.
class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  MainWindow();
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  JobRunner& jobs() { return jobs_; }
  ScheduleEditor& editor() { return editor_; }
  Classroom& classroom() { return classroom_; }

  /// Opens this project, or else the last one, and then the workload if it has a source.
  void start(const QString& project = {}, const Workload& workload = {}, const std::string& precision = {});

protected:
  /// During a job, it stops the job and closes once the work is saved.
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  void addDocks();
  /// Puts the docks where a new user finds them.
  void arrangeDocks();
  void addMenus();
  void addTools();
  void connectViews();
  /// Hides the Inspector beside a view that has no use for it, and brings it back afterwards.
  void autoHideInspector(bool hidden);
  void takeStep(jobs::NextStep step);
  void useNpu(const QString& file);
  void showProject();
  void showSnapshot();
  void showJobState();

  Workspace workspace_;
  JobRunner jobs_{workspace_};
  NpuExperiments experiments_{workspace_, jobs_};
  ScheduleEditor editor_{workspace_, jobs_};
  Classroom classroom_{workspace_, jobs_, editor_};
  bool inspectorAutoHidden_ = false;
  bool closing_ = false;
  QString runFailure_;
  size_t queued_ = 0;

  Banner* banner_ = nullptr;
  Banner* notes_ = nullptr;
  Pages* pages_ = nullptr;
  TuningOptionsBar* choices_ = nullptr;
  FileMenu* file_ = nullptr;
  RunMenu* run_ = nullptr;
  ViewMenu* view_ = nullptr;
  ProjectTree* tree_ = nullptr;
  QDockWidget* projectDock_ = nullptr;
  QDockWidget* kernelDock_ = nullptr;
  QDockWidget* inspectorDock_ = nullptr;
  QDockWidget* queueDock_ = nullptr;
  QList<CommandMenu*> menus_;
};

}  // namespace temper::gui
