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
#include "app/gui/models/snapshot_tables.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/compare/study_view.h"
#include "app/gui/views/inspector.h"
#include "app/gui/views/kernel_table.h"
#include "app/gui/views/npu/npu_view.h"
#include "app/gui/views/project_tree.h"
#include "app/gui/views/queue_view.h"
#include "app/gui/views/start_page.h"
#include "app/gui/views/status_bar.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"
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

QDockWidget* makeDock(QWidget* window, const QString& name, const LiveText& title, QWidget* view) {
  auto* dock = new QDockWidget(window);
  dock->setObjectName(name);
  bindText(dock, &QWidget::setWindowTitle, title);
  setThemedStyleSheet(dock, R"(
    QDockWidget { font-weight: bold; titlebar-close-icon: url(:/icons/close.svg); }
    QDockWidget::title { padding: 5px 6px; background: palette(window); }
    QDockWidget::close-button { border: 0; }
  )");
  dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  dock->setWidget(view);
  return dock;
}

}  // namespace

MainWindow::MainWindow() {
  setAcceptDrops(true);
  resize(kFirstSize);
  ViewExport::protect(this, [this] {
    const Catalog& catalog = workspace_.snapshot().catalog;
    return jobs::storedInputsOf(workspace_.path(), catalog.models, catalog.runs);
  });
  banner_ = new Banner(Banner::Kind::Error);
  notes_ = new Banner(Banner::Kind::Note);
  choices_ = new TuningOptionsBar;
  pages_ = new Pages({workspace_, jobs_, experiments_, editor_, classroom_}, *choices_);
  setCentralWidget(stacked(banner_, stacked(notes_, pages_)));
  addDocks();
  addMenus();
  addTools();
  setStatusBar(new StatusBar(workspace_, jobs_));
  connectViews();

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

// The views refer to the members, and so does a job's thread. Qt would delete the views only after the members.
MainWindow::~MainWindow() {
  jobs_.disconnect(this);
  pages_->disconnect(this);
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  qDeleteAll(menus_);
  qDeleteAll(std::initializer_list<QWidget*>{takeCentralWidget(), projectDock_, kernelDock_, inspectorDock_, queueDock_,
                                             statusBar()});
  jobs_.queue().abandon();
}

void MainWindow::start(const QString& project, const Workload& workload, const std::string& precision) {
  if (const QString source = toQString(workload.source); project.isEmpty() && FileMenu::isProject(source))
    return file_->open(source);
  if (FileMenu::isLesson(toQString(workload.source))) {
    start(project);
    return pages_->openLesson(toQString(workload.source));
  }
  const QString last = QSettings().value(kProjectKey).toString();
  const bool returning = project.isEmpty() && QFileInfo::exists(last);
  workspace_.open(returning           ? toPath(last)
                  : project.isEmpty() ? defaultProjectPath()
                                      : toPath(project),
                  returning ? Project::Missing::Refuse : Project::Missing::Create, [=, this] {
                    if (!workload.source.empty()) jobs_.open(workload, precision);
                  });
}

void MainWindow::connectViews() {
  connect(&workspace_, &Workspace::failed, banner_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::failed, banner_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::noted, notes_, &Banner::addMessage);
  connect(&jobs_, &JobRunner::asked, notes_, &Banner::clear);
  connect(&jobs_, &JobRunner::asked, banner_, &Banner::clear);
  StartPage* start = &pages_->start();
  connect(start, &StartPage::fileRequested, file_->shared().openModel, &QAction::trigger);
  connect(start, &StartPage::folderRequested, file_->shared().openFolder, &QAction::trigger);
  connect(start, &StartPage::blockRequested, file_->shared().openBlock, &QAction::trigger);
  connect(start, &StartPage::builtInRequested, file_, &FileMenu::open);
  connect(start, &StartPage::projectRequested, file_, [this](const QString& path) { file_->openProject(path); });
  connect(&workspace_, &Workspace::stepRequested, this, &MainWindow::takeStep);
  connect(file_, &FileMenu::lessonChosen, pages_, &Pages::openLesson);
  connect(pages_, &Pages::roomWanted, this, &MainWindow::autoHideInspector);
  connect(pages_, &Pages::comparisonRequested, run_->shared().compare, &QAction::trigger);
  connect(&pages_->npu(), &NpuView::saved, this, &MainWindow::useNpu);
  connect(file_, &FileMenu::npuChosen, this, &MainWindow::useNpu);
  connect(choices_, &TuningOptionsBar::precisionChosen, this, [this](const std::string& precision) {
    const ModelRecord& model = *workspace_.snapshot().model;
    if (precision != model.precision) jobs_.open(model.workload(), precision);
  });
}

void MainWindow::addDocks() {
  constexpr int kShareColumn = 2;
  tree_ = new ProjectTree(workspace_);
  connect(tree_, &ProjectTree::chosen, pages_, &Pages::keepOrShowViewOf);
  projectDock_ = makeDock(this, "projectDock", LIVE(tr("Project")), tree_);
  kernelDock_ =
      makeDock(this, "kernelDock", LIVE(tr("Kernels")),
               new KernelTable(workspace_, "kernels", LIVE(tr("Kernels")), SnapshotTables::kernels, kShareColumn));
  inspectorDock_ = makeDock(this, "inspectorDock", LIVE(tr("Inspector")), new Inspector(workspace_));
  queueDock_ = makeDock(this, "queueDock", LIVE(tr("Queue")), new QueueView(jobs_.queue()));
  arrangeDocks();
}

void MainWindow::arrangeDocks() {
  for (QDockWidget* dock : {projectDock_, kernelDock_, inspectorDock_, queueDock_}) {
    addDockWidget(dock == inspectorDock_ ? Qt::RightDockWidgetArea : Qt::LeftDockWidgetArea, dock);
    dock->show();
  }
  resizeDocks({projectDock_, inspectorDock_}, {364, 226}, Qt::Horizontal);
  resizeDocks({projectDock_, kernelDock_, queueDock_}, {190, 420, 130}, Qt::Vertical);
  queueDock_->hide();
  inspectorAutoHidden_ = false;
  autoHideInspector(pages_->wantsRoom());
}

void MainWindow::addMenus() {
  file_ = new FileMenu(this, workspace_, jobs_);
  auto* edit = new EditMenu(this, workspace_, jobs_);
  view_ = new ViewMenu(this, *pages_, {projectDock_, kernelDock_, inspectorDock_, queueDock_});
  run_ = new RunMenu(this, workspace_, jobs_, *choices_);
  menus_ = {file_, edit, run_, new ExportMenu(this, workspace_, jobs_, *choices_), view_, new HelpMenu(this, *pages_)};
  for (CommandMenu* menu : std::as_const(menus_)) menuBar()->addMenu(menu);
  tree_->insertActions(tree_->actions().front(), edit->actions());
  connect(run_, &RunMenu::studyRequested, &pages_->study(), &StudyView::askForStudy);
  connect(view_, &ViewMenu::layoutReset, this, &MainWindow::arrangeDocks);
}

void MainWindow::addTools() {
  QToolBar* tools = addToolBar(QString());
  tools->setObjectName("tools");
  bindText(tools, &QWidget::setWindowTitle, LIVE(tr("Tools")));
  tools->setMovable(false);
  tools->toggleViewAction()->setVisible(false);
  tools->setIconSize({18, 18});
  const auto add = [tools](QAction* tool, const QString& icon) {
    tool->setIcon(iconNamed(icon));
    bindText(tool, &QAction::setToolTip,
             LIVE(QString("%1 (%2)").arg(tool->iconText(), tool->shortcut().toString(QKeySequence::NativeText))));
    tools->addAction(tool);
    auto* button = static_cast<QToolButton*>(tools->widgetForAction(tool));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
  };

  add(view_->startAction(), "home");
  QToolButton* open = add(file_->shared().openModel, "open");
  open->setMenu(file_->builtIns());
  open->setPopupMode(QToolButton::MenuButtonPopup);
  add(file_->shared().dimensions, "dimensions");
  tools->addSeparator();
  tools->addWidget(choices_);
  tools->addSeparator();
  QToolButton* tune = add(run_->shared().tune, "tune");
  tune->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  setStrongFont(tune);
  add(run_->shared().pause, "pause");
  add(run_->shared().resume, "resume");
  add(run_->shared().stop, "stop");
}

void MainWindow::autoHideInspector(bool hidden) {
  if (hidden == inspectorAutoHidden_ || (hidden && inspectorDock_->isHidden())) return;
  inspectorAutoHidden_ = hidden;
  inspectorDock_->setHidden(hidden);
}

void MainWindow::takeStep(jobs::NextStep step) try {
  using enum jobs::NextStep;
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.profile || !jobs_.canExecute()) return;
  const ProfileRecord& profile = snapshot.profile->record;
  const Machine& machine = profile.machine;
  const KernelRecord& kernel = snapshot.kernels.at(workspace_.selectedKernel().value()).kernel;
  choices_->chooseMachine(machine);
  TuningChoices choices = choices_->choices();
  switch (step) {
    case TuneKernel: choices.settings.kernel = kernel.name; return jobs_.tune(choices);
    case SearchFusion: choices.fusion = true; return jobs_.tune(choices);
    case LowerPrecision: return jobs_.open(snapshot.model->workload(), kMixedPrecision);
    case EditSchedule:
      workspace_.setFocus(profile.run ? Focus::onRun(*profile.run) : Focus::onProfile(profile.id));
      return pages_->showSchedule();
    case EditNpu: return pages_->showNpu();
    case ShowGraph: return pages_->showViewOf(Focus::Kind::Model);
    case Unpin:
      workspace_.edit([text = kernel.text, device = machine.device](Project& project) {
        project.setPin(text, device, std::nullopt);
      });
  }
} catch (const InputError& error) {
  banner_->setMessage(error.what());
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
  notes_->clear();
  setWindowTitle(QFileInfo(path).fileName().replace("[*]", "[*][*]"));
  QSettings().setValue(kProjectKey, path);
  Preferences::addRecentProject(path);
  pages_->start().showRecent(path);
}

void MainWindow::showSnapshot() {
  // A run's failure is shown once each time it comes into view, and leaves with it.
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  const bool failed = run && run->status == RunStatus::Failed;
  const QString failure = failed ? Text::withControls(toQString(run->message)) : QString();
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
  if (const size_t before = std::exchange(queued_, queued);
      queued > std::max<size_t>(before, jobs_.queue().paused() ? 0 : 1))
    queueDock_->show();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  jobs_.close();
  closing_ = !jobs_.queue().idle();
  if (closing_) return event->ignore();
  QSettings settings;
  settings.setValue(kGeometryKey, saveGeometry());
  // The next window opens on the start page, beside which the docks are neither hidden nor squeezed.
  pages_->showStart();
  settings.setValue(kDocksKey, saveState());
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
