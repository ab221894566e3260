#pragma once

#include <QMainWindow>

#include "app/gui/state/classroom.h"
#include "app/gui/state/npu_lab.h"
#include "app/gui/state/schedule_editor.h"

namespace temper::gui {

class Banner;
class ChoicesBar;
class CommandMenu;
class FileMenu;
class Pages;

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
  /// Widgets take their colours and their language when they are made, so all are made again when those change.
  void rebuild(bool keepLayout);
  /// The docks as the user placed them, for a window whose widgets are about to go.
  QByteArray takeLayout();
  void build();
  void demolish();
  QList<QDockWidget*> addDocks();
  QDockWidget* addDock(const QString& name, const QString& title, QWidget* view, Qt::DockWidgetArea area);
  void addMenus(const QList<QDockWidget*>& docks);
  void addTools();
  QAction* action(const QString& name) const { return findChild<QAction*>(name); }

  /// Hides it for a view that has no use for it, and brings it back.
  void tuckInspector(bool tucked);
  void useNpu(const QString& file);
  void showProject();
  void showSnapshot();
  void showJobState();

  Workspace workspace_;
  JobRunner jobs_{workspace_};
  NpuLab lab_{workspace_, jobs_};
  ScheduleEditor editor_{workspace_, jobs_};
  Classroom classroom_{workspace_, jobs_, editor_};
  bool inspectorTucked_ = false;
  bool closing_ = false;
  QString runFailure_;
  size_t queued_ = 0;

  Banner* banner_ = nullptr;
  Pages* pages_ = nullptr;
  ChoicesBar* choices_ = nullptr;
  FileMenu* file_ = nullptr;
  QDockWidget* queue_ = nullptr;
  QList<CommandMenu*> menus_;
};

}  // namespace temper::gui
