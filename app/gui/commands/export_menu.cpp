#include "app/gui/commands/export_menu.h"

#include <QPointer>

#include "app/gui/dialogs/export_dialogs.h"
#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/jobs/export/schedule_file.h"

namespace temper::gui {

ExportMenu::ExportMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, const TuningOptionsBar& bar)
    : CommandMenu(LIVE(tr("E&xport")), window), window_(window), workspace_(workspace), jobs_(jobs) {
  const auto canOpen = [this] { return jobs_.canOpen(); };
  add(
      "exportCode", LIVE(tr("&Code…")), tr("Ctrl+E"),
      [this, &bar] { ExportDialogs::code(window_, workspace_, jobs_, bar.choices()); },
      [this] { return jobs_.canExecute(); });
  add(
      "exportTrials", LIVE(tr("&Trials of the Run…")), {},
      [this] { ExportDialogs::trials(window_, workspace_, jobs_); },
      [this] { return workspace_.snapshot().run.has_value(); });
  add(
      "exportSchedules", LIVE(tr("Best &Schedules…")), {},
      [this] {
        FileDialogs::newJson(window_, tr("Export Schedules"), [this](const QString& file) { exportSchedules(file); });
      },
      canOpen);
  addSeparator();
  add(
      "importSchedules", LIVE(tr("&Import Schedules…")), {},
      [this] { FileDialogs::schedules(window_, [this](const QString& file) { importSchedules(file, false); }); },
      canOpen);
  add("rerun", LIVE(tr("Simulate an &NPU's Export…")), {},
      [this] { FileDialogs::folder(window_, [this](const QString& folder) { jobs_.rerun(toPath(folder)); }); });
}

void ExportMenu::exportSchedules(const QString& file) {
  auto count = std::make_shared<int64_t>();
  workspace_.edit(
      [=](const Project& project) { *count = jobs::exportSchedules(project, toPath(file), Existing::Replace); },
      [=, &jobs = jobs_] {
        emit jobs.reported(tr("Export Schedules"), tr("Schedules in %1: %2").arg(file, Text::count(*count)));
      });
}

void ExportMenu::importSchedules(const QString& file, bool replace) {
  auto counts = std::make_shared<ImportCounts>();
  workspace_.edit(
      [=](Project& project) {
        *counts = jobs::importSchedules(project, jobs::readScheduleFile(toPath(file)), replace);
      },
      [=, self = QPointer(this), &jobs = jobs_] {
        const QString title = tr("Import Schedules");
        QString text =
            tr("Imported: %1. Already there: %2.").arg(Text::count(counts->taken), Text::count(counts->same));
        if (counts->illegal > 0)
          text += '\n' + tr("Left out as illegal for their kernels: %1.").arg(Text::count(counts->illegal));
        if (counts->declined == 0 || !self) return emit jobs.reported(title, text);
        const QString question = tr("Kernels for which the project has another schedule: %1. Replace those too?")
                                     .arg(Text::count(counts->declined));
        (new FormDialog(self->window_, title, text + "\n\n" + question))->ask(tr("Replace"), [=] {
          self->importSchedules(file, true);
        });
      });
}

}  // namespace temper::gui
