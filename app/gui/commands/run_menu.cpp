#include "app/gui/commands/run_menu.h"

#include "app/gui/dialogs/job_dialogs.h"

namespace temper::gui {

RunMenu::RunMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, ChoicesBar& bar)
    : CommandMenu(tr("&Run"), window) {
  JobQueue& queue = jobs.queue();
  const auto canTune = [&jobs] { return jobs.canTune(); };
  const auto canExecute = [&jobs] { return jobs.canExecute(); };
  const auto asking = [&, window](auto dialog) {
    return [&, window, dialog] {
      // A job may move the focus while the dialog is open.
      TuningChoices choices = bar.choices();
      choices.model = workspace.snapshot().model;
      dialog(window, jobs, choices);
    };
  };
  add("tune", tr("&Tune"), tr("F5"), [&] { jobs.tune(bar.choices()); }, canTune);
  add("pause", tr("&Pause"), tr("F6"), [&] { queue.pause(); }, [&] { return queue.busy() && !queue.stopping(); });
  add("resume", tr("&Resume"), tr("Ctrl+F5"), [&] { jobs.resume(); }, [&] { return jobs.canResume(); });
  add("stop", tr("&Stop"), tr("Shift+F5"), [&] { jobs.stop(); }, [&] { return !jobs.idle() && !queue.stopping(); });
  add(
      "extend", tr("&Extend by the Budget"), tr("Ctrl+Shift+F5"), [&] { jobs.extend(bar.choices().settings.budget); },
      [&] { return jobs.canExtend(); });
  addSeparator();
  add("race", tr("R&ace Strategies…"), tr("F7"), asking(JobDialogs::race), canTune);
  add("study", tr("Portability Stud&y…"), {}, [this] { emit studyRequested(); }, [&jobs] { return jobs.canOpen(); });
  add("profile", tr("Pro&file…"), tr("F8"), asking(JobDialogs::profile), canExecute);
  add("compute", tr("Run on &Data…"), tr("F9"), asking(JobDialogs::compute), canExecute);
  add("selfTest", tr("Se&lf-Test…"), {}, asking(JobDialogs::selfTest));
  addSeparator();
  add("listTargets", tr("Tar&gets…"), {}, [window] { JobDialogs::targets(window); });
  add("workers", tr("&Workers…"), {}, [window, &bar] { JobDialogs::workers(window, [&bar] { bar.followWorkers(); }); });
}

}  // namespace temper::gui
