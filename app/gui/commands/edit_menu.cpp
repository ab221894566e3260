#include "app/gui/commands/edit_menu.h"

#include "app/gui/dialogs/project_dialogs.h"
#include "app/gui/support/appearance.h"

namespace temper::gui {

EditMenu::EditMenu(QWidget* window, Workspace& workspace, JobRunner& jobs) : CommandMenu(LIVE(tr("&Edit")), window) {
  const Snapshot& snapshot = workspace.snapshot();
  const auto hasRun = [&snapshot] { return snapshot.run.has_value(); };
  add(
      "annotate", LIVE(tr("&Rename or Annotate…")), tr("F2"),
      [=, &workspace] { ProjectDialogs::annotate(window, workspace); }, hasRun);
  add(
      "details", LIVE(tr("&Settings of the Run…")), tr("Ctrl+I"),
      [=, &snapshot] { ProjectDialogs::details(window, *snapshot.run); }, hasRun);
  add(
      "delete", LIVE(tr("&Delete…")), tr("Ctrl+Del"), [=, &workspace] { ProjectDialogs::remove(window, workspace); },
      [&] { return snapshot.focus && !jobs.worksOnFocus(); });
  addSeparator();
  add(
      "useBaseline", LIVE(tr("Use the Run as the &Baseline")), tr("Ctrl+B"),
      [&] { workspace.setBaseline({{snapshot.run->id}}); }, hasRun);
  add(
      "clearBaseline", LIVE(tr("&Clear the Baseline")), tr("Ctrl+Shift+B"), [&workspace] { workspace.setBaseline({}); },
      [&snapshot] { return snapshot.baseline.has_value(); });
}

}  // namespace temper::gui
