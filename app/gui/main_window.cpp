#include "app/gui/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

#include "app/gui/commands/edit_menu.h"
#include "app/gui/commands/export_menu.h"
#include "app/gui/commands/file_menu.h"
#include "app/gui/commands/help_menu.h"
#include "app/gui/commands/run_menu.h"
#include "app/gui/commands/view_menu.h"
#include "app/gui/dialogs/job_dialogs.h"
#include "app/gui/models/grids.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/compare/study_view.h"
#include "app/gui/views/inspector.h"
#include "app/gui/views/kernel_table.h"
#include "app/gui/views/npu/npu_view.h"
#include "app/gui/views/project_tree.h"
#include "app/gui/views/queue_view.h"
#include "app/gui/views/schedule/schedule_view.h"
#include "app/gui/views/start_page.h"
#include "app/gui/views/status_bar.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/saving.h"
#include "app/jobs/input_files.h"

namespace temper::gui {
namespace {

constexpr QSize kFirstSize(1280, 720);
constexpr auto kGeometryKey = "window/geometry";
constexpr auto kDocksKey = "window/docks";
constexpr auto kProjectKey = "lastProject";

/// Empty unless exactly one local file is offered.
QString droppedFile(const QMimeData& data) {
  return data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow() {
  setAcceptDrops(true);
  resize(kFirstSize);
  Saving::protect(this, [this] {
    const Catalog& catalog = workspace_.snapshot().catalog;
    return jobs::storedInputsOf(workspace_.path(), catalog.models, catalog.runs);
  });
  build();
  const QSettings settings;
  restoreGeometry(settings.value(kGeometryKey).toByteArray());
  restoreState(settings.value(kDocksKey).toByteArray());

  connect(&workspace_, &Workspace::opened, this, &MainWindow::showProject);
  connect(&workspace_, &Workspace::changed, this, &MainWindow::showSnapshot);
  connect(&jobs_, &JobRunner::stateChanged, this, &MainWindow::showJobState);
  connect(&jobs_, &JobRunner::reported, this,
          [this](const QString& title, const QString& text) { JobDialogs::report(this, title, text); });
  showJobState();
}

// The views refer to the workspace, and a job's thread to the lab, so each must go before those do.
MainWindow::~MainWindow() {
  jobs_.disconnect(this);
  demolish();
  jobs_.queue().abandon();
}

void MainWindow::start(const QString& project, const Workload& workload, const std::string& precision) {
  if (const QString source = toQString(workload.source); project.isEmpty() && FileMenu::isProject(source))
    return file_->open(source);
  const QString last = QSettings().value(kProjectKey).toString();
  const bool returning = project.isEmpty() && QFileInfo::exists(last);
  workspace_.open(returning           ? toPath(last)
                  : project.isEmpty() ? defaultProjectPath()
                                      : toPath(project),
                  returning ? Project::Missing::Refuse : Project::Missing::Create, [=, this] {
                    if (!workload.source.empty()) jobs_.open(workload, precision);
                  });
}

void MainWindow::build() {
  banner_ = new Banner;
  choices_ = new ChoicesBar;
  pages_ = new Pages({workspace_, jobs_, lab_, editor_, classroom_}, *choices_);
  setCentralWidget(stacked(banner_, pages_));
  addMenus(addDocks());
  addTools();
  setStatusBar(new StatusBar(workspace_, jobs_));

  connect(&workspace_, &Workspace::failed, banner_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::failed, banner_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::noted, banner_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::asked, banner_, &Banner::clear);
  StartPage* start = &pages_->start();
  connect(start, &StartPage::fileRequested, action("openModel"), &QAction::trigger);
  connect(start, &StartPage::folderRequested, action("openFolder"), &QAction::trigger);
  connect(start, &StartPage::blockRequested, action("openBlock"), &QAction::trigger);
  connect(start, &StartPage::builtInRequested, file_, &FileMenu::open);
  connect(start, &StartPage::projectRequested, file_, [this](const QString& path) { file_->openProject(path); });
  connect(pages_, &Pages::roomWanted, this, &MainWindow::tuckInspector);
  connect(pages_, &Pages::raceRequested, action("race"), &QAction::trigger);
  connect(&pages_->npu(), &NpuView::saved, this, &MainWindow::useNpu);
  connect(file_, &FileMenu::npuChosen, this, &MainWindow::useNpu);
  connect(choices_, &ChoicesBar::precisionChosen, this, [this](const std::string& precision) {
    const ModelRecord& model = *workspace_.snapshot().model;
    if (precision != model.precision) jobs_.open(model.workload(), precision);
  });
}

void MainWindow::demolish() {
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  qDeleteAll(std::exchange(menus_, {}));
  pages_->disconnect(this);
  delete takeCentralWidget();
  qDeleteAll(findChildren<QDockWidget*>());
  qDeleteAll(findChildren<QToolBar*>("tools"));
  delete statusBar();
}

QByteArray MainWindow::takeLayout() {
  // The start page brings a tucked Inspector back, and is too small to squeeze the docks.
  pages_->showStart();
  return saveState();
}

void MainWindow::rebuild(bool keepLayout) {
  const bool atStart = pages_->start().isVisible();
  const QByteArray layout = takeLayout();
  const int tab = pages_->tabs().currentIndex();
  std::map<QString, int> innerTabs;
  for (const QTabWidget* tabs : pages_->tabs().findChildren<QTabWidget*>())
    innerTabs[tabs->objectName()] = tabs->currentIndex();
  std::map<QString, QSize> sizes;
  for (const QDockWidget* dock : findChildren<QDockWidget*>()) sizes[dock->objectName()] = dock->size();
  const QString message = banner_->message();
  const std::unique_ptr<ChoicesBar> old(choices_);
  old->setParent(nullptr);
  demolish();
  applyPreferences();
  build();
  if (keepLayout) restoreState(layout);
  choices_->adopt(*old);
  workspace_.announce();
  findChild<ScheduleView*>()->keepTarget();
  for (const auto& [name, index] : innerTabs) findChild<QTabWidget*>(name)->setCurrentIndex(index);
  pages_->showTab(tab);
  // A saved state gives a dock what its new, unfilled view asks for. This waits until the views have been laid out.
  QTimer::singleShot(0, pages_, [this, sizes, keepLayout] {
    for (QDockWidget* dock : keepLayout ? findChildren<QDockWidget*>() : QList<QDockWidget*>()) {
      if (!dock->isHidden()) resizeDocks({dock}, {sizes.at(dock->objectName()).width()}, Qt::Horizontal);
    }
  });
  if (atStart) pages_->showStart();
  pages_->start().showRecent(toQString(workspace_.path()));
  banner_->setMessage(message);
}

QList<QDockWidget*> MainWindow::addDocks() {
  constexpr int kShareColumn = 2;
  auto* tree = new ProjectTree(workspace_);
  connect(tree, &ProjectTree::chosen, pages_, &Pages::keepOrShowViewOf);
  QDockWidget* project = addDock("projectDock", tr("Project"), tree, Qt::LeftDockWidgetArea);
  QDockWidget* kernels = addDock("kernelDock", tr("Kernels"),
                                 new KernelTable(workspace_, "kernels", tr("Kernels"), Grids::kernels, kShareColumn),
                                 Qt::LeftDockWidgetArea);
  QDockWidget* inspector =
      addDock("inspectorDock", tr("Inspector"), new Inspector(workspace_), Qt::RightDockWidgetArea);
  queue_ = addDock("queueDock", tr("Queue"), new QueueView(jobs_.queue()), Qt::LeftDockWidgetArea);
  resizeDocks({project, inspector}, {364, 226}, Qt::Horizontal);
  resizeDocks({project, kernels, queue_}, {190, 420, 130}, Qt::Vertical);
  queue_->hide();
  return {project, kernels, inspector, queue_};
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* view, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(name);
  dock->setStyleSheet(R"(
    QDockWidget { font-weight: bold; titlebar-close-icon: url(:/icons/close.svg); }
    QDockWidget::title { padding: 5px 6px; background: palette(window); }
    QDockWidget::close-button { border: 0; }
  )");
  dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  dock->setWidget(view);
  addDockWidget(area, dock);
  return dock;
}

void MainWindow::addMenus(const QList<QDockWidget*>& docks) {
  file_ = new FileMenu(this, workspace_, jobs_);
  auto* edit = new EditMenu(this, workspace_, jobs_);
  auto* view = new ViewMenu(this, *pages_, docks);
  auto* run = new RunMenu(this, workspace_, jobs_, *choices_);
  connect(run, &RunMenu::studyRequested, &pages_->study(), &StudyView::askForStudy);
  menus_ = {file_, edit, run, new ExportMenu(this, workspace_, jobs_, *choices_), view, new HelpMenu(this)};
  for (CommandMenu* menu : std::as_const(menus_)) menuBar()->addMenu(menu);
  auto* tree = findChild<ProjectTree*>();
  tree->insertActions(tree->actions().front(), edit->actions());
  // Queued, since the menu that asks is among what goes.
  connect(view, &ViewMenu::preferencesChanged, this, [this] { rebuild(true); }, Qt::QueuedConnection);
  connect(view, &ViewMenu::layoutReset, this, [this] { rebuild(false); }, Qt::QueuedConnection);
}

void MainWindow::addTools() {
  QToolBar* tools = addToolBar(tr("Tools"));
  tools->setObjectName("tools");
  tools->setMovable(false);
  tools->toggleViewAction()->setVisible(false);
  tools->setIconSize({18, 18});
  const auto add = [this, tools](const QString& name, const QString& icon) {
    QAction* tool = action(name);
    tool->setIcon(iconNamed(icon));
    tool->setToolTip(QString("%1 (%2)").arg(tool->iconText(), tool->shortcut().toString(QKeySequence::NativeText)));
    tools->addAction(tool);
    auto* button = static_cast<QToolButton*>(tools->widgetForAction(tool));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
  };
  add("start", "home");
  QToolButton* open = add("openModel", "open");
  open->setMenu(file_->builtIns());
  open->setPopupMode(QToolButton::MenuButtonPopup);
  add("dimensions", "dimensions");
  tools->addSeparator();
  // In a widget of its own, since a toolbar deletes what it is given, and `rebuild` takes the choices back.
  tools->addWidget(stacked(choices_, nullptr));
  tools->addSeparator();
  QToolButton* tune = add("tune", "tune");
  tune->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  setStrongFont(tune);
  for (const char* name : {"pause", "resume", "stop"}) add(name, name);
}

void MainWindow::tuckInspector(bool tucked) {
  auto* inspector = findChild<QDockWidget*>("inspectorDock");
  if (tucked == inspectorTucked_ || (tucked && inspector->isHidden())) return;
  inspectorTucked_ = tucked;
  inspector->setHidden(tucked);
}

void MainWindow::useNpu(const QString& file) {
  try {
    choices_->addNpu(file);
    pages_->npu().load(toPath(file));
    banner_->clear();
  } catch (const InputError& error) {
    banner_->setMessage(error.what());
  }
}

void MainWindow::showProject() {
  const QString path = toQString(workspace_.path());
  banner_->clear();
  setWindowTitle(QFileInfo(path).fileName().replace("[*]", "[*][*]"));
  QSettings().setValue(kProjectKey, path);
  Preferences::addRecentProject(path);
  pages_->start().showRecent(path);
}

void MainWindow::showSnapshot() {
  // A run's failure is shown once each time it comes into view, and leaves with it.
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  const bool failed = run && run->status == RunStatus::Failed;
  const QString failure = failed ? toQString(run->message) : QString();
  const QString previous = std::exchange(runFailure_, failure);
  if (failure != previous && banner_->message() == previous) banner_->clear();
  if (failure != previous) banner_->addMessage(failure);
  showJobState();
}

void MainWindow::showJobState() {
  if (closing_ && jobs_.queue().idle()) {
    closing_ = false;
    close();
  }
  for (CommandMenu* menu : std::as_const(menus_)) menu->updateActions();
  choices_->showModel(workspace_.snapshot().model, jobs_.loading());
  const size_t queued = jobs_.queue().jobs().size();
  if (const size_t before = std::exchange(queued_, queued); queued > std::max<size_t>(before, 1)) queue_->show();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  jobs_.queue().clear();
  closing_ = !jobs_.queue().idle();
  if (closing_) return event->ignore();
  QSettings settings;
  settings.setValue(kGeometryKey, saveGeometry());
  settings.setValue(kDocksKey, takeLayout());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFile(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  file_->open(droppedFile(*event->mimeData()));
  // A move would tell the sender to delete its file.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

}  // namespace temper::gui
