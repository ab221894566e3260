#include "app/gui/commands/file_menu.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/project_dialogs.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/preferences.h"
#include "app/gui/support/text.h"
#include "app/gui/widgets/banner.h"

namespace temper::gui {

FileMenu::FileMenu(QWidget* window, Workspace& workspace, JobRunner& jobs)
    : CommandMenu(LIVE(tr("&File")), window), window_(window), workspace_(workspace), jobs_(jobs) {
  const auto canOpen = [this] { return jobs_.canOpen(); };
  shared_.openModel = add(
      "openModel", LIVE(tr("&Open Model…")), QKeySequence::Open,
      [this] { FileDialogs::model(window_, [this](const QString& file) { open(file); }); }, canOpen);
  shared_.openFolder = add(
      "openFolder", LIVE(tr("Open &Model Folder…")), {},
      [this] { FileDialogs::folder(window_, [this](const QString& folder) { open(folder); }); }, canOpen);
  builtIns_ = addSubmenu(LIVE(tr("&Built-in Model")));
  for (const std::string& model : builtInModels()) {
    builtIns_->addAction(toQString(model), this, [this, model] { open(toQString(model)); });
  }
  shared_.openBlock = add(
      "openBlock", LIVE(tr("Open Block or &Kernel…")), tr("Ctrl+K"), [this] { ProjectDialogs::block(window_, jobs_); },
      canOpen);
  shared_.dimensions = add(
      "dimensions", LIVE(tr("&Dimensions…")), tr("Ctrl+D"),
      [this] { ProjectDialogs::dimensions(window_, *workspace_.snapshot().model, jobs_); },
      [this] { return jobs_.canTune() && !workspace_.snapshot().model->dimensions.empty(); });
  add(
      "sampleData", LIVE(tr("&Sample Data…")), {},
      [this] { ProjectDialogs::data(window_, *workspace_.snapshot().model, jobs_); },
      [this] { return jobs_.canExecute(); });
  add("openNpu", LIVE(tr("Open NP&U…")), {},
      [this] { FileDialogs::npu(window_, [this](const QString& file) { emit npuChosen(file); }); });
  addSeparator();
  addProjectActions();
  addSeparator();
  add("quit", LIVE(tr("&Quit")), tr("Ctrl+Q"), [this] { window_->close(); });
}

void FileMenu::addProjectActions() {
  const auto idle = [this] { return jobs_.idle(); };
  add(
      "newProject", LIVE(tr("&New Project…")), QKeySequence::New,
      [this] {
        FileDialogs::newProject(window_, tr("New Project"), [this](const QString& path) { createProject(path); });
      },
      idle);
  add(
      "openProject", LIVE(tr("Open &Project…")), tr("Ctrl+Shift+O"),
      [this] { FileDialogs::project(window_, [this](const QString& path) { openProject(path); }); }, idle);
  recent_ = addSubmenu(LIVE(tr("&Recent Projects")));
  connect(recent_, &QMenu::aboutToShow, this, &FileMenu::listRecent);
  add(
      "defaultProject", LIVE(tr("Open De&fault Project")), {},
      [this] { openProject(toQString(defaultProjectPath()), Project::Missing::Create); }, idle);
  add(
      "saveCopy", LIVE(tr("Save a &Copy…")), tr("Ctrl+Shift+S"),
      [this] {
        FileDialogs::newProject(window_, tr("Save a Copy"), [this](const QString& path) {
          workspace_.edit([path](const Project& project) { project.saveCopy(toPath(path)); },
                          [path] { Preferences::addRecentProject(path); });
        });
      },
      [this] { return jobs_.canOpen(); });
}

bool FileMenu::isProject(const QString& source) { return source.endsWith(".temper", Qt::CaseInsensitive); }

void FileMenu::open(const QString& source) {
  if (isLesson(source)) return emit lessonChosen(source);
  if (isProject(source)) return openProject(source);
  if (jobs_.canOpen()) jobs_.open({toPath(source)}, {});
}

void FileMenu::openProject(const QString& path, Project::Missing missing) {
  if (jobs_.idle()) return workspace_.open(toPath(path), missing);
  Banner::report(window_,
                 tr("A job is working on this project. Stop it, and empty the queue, before you open another."));
}

void FileMenu::createProject(const QString& path) {
  if (!QFileInfo::exists(path)) return openProject(path, Project::Missing::Create);
  Banner::report(window_, tr("%1 already exists. Choose another name, or use Open Project.").arg(path));
}

void FileMenu::listRecent() {
  recent_->clear();
  for (const QString& path : Preferences::recentProjects()) {
    recent_->addAction(menuText(path), this, [this, path] { openProject(path); })->setEnabled(QFileInfo::exists(path));
  }
}

}  // namespace temper::gui
