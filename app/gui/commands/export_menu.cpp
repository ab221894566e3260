#include "app/gui/commands/export_menu.h"

#include <QPointer>

#include "app/gui/dialogs/export_dialogs.h"
#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/jobs/export/export.h"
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
      [this] { FileDialogs::folder(window_, [this](const QString& folder) { rerun(folder); }); });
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

void ExportMenu::rerun(const QString& folder) {
  const LiveText title = LIVE(tr("Simulate %1").arg(QFileInfo(folder).fileName()));
  jobs_.add(
      {title, [=, &jobs = jobs_, setup = jobs_.setupFor({})](const jobs::Control& control) -> Continuation {
         const jobs::Rerun result = jobs::rerun(setup, toPath(folder), control);
         const QString verdict = !result.largestDifference
                                     ? tr("Functional simulation was skipped, since it would take too long.")
                                     : (result.right ? tr("The outputs are right: the largest difference is %1.")
                                                     : tr("The outputs are WRONG: the largest difference is %1."))
                                           .arg(QLocale().toString(*result.largestDifference, 'g', 3));
         const QString time =
             tr("%1, in %2 simulated cycles").arg(Text::milliseconds(result.latencyMs), Text::count(result.cycles));
         return [=, &jobs] {
           emit jobs.reported(title(),
                              time + '\n' + verdict + (result.seeded ? '\n' + Text::seededWeights() : QString()));
         };
       }});
}

}  // namespace temper::gui
