#include "app/gui/commands/help_menu.h"

#include <QApplication>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/dialogs/manual_window.h"
#include "app/gui/support/appearance.h"
#include "app/gui/views/pages.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

HelpMenu::HelpMenu(QWidget* window, const Pages& pages) : CommandMenu(LIVE(tr("&Help")), window) {
  add("manual", LIVE(tr("&Manual for This View")), Qt::Key_F1,
      [window, &pages] { ManualWindow::open(window, pages.manualPage()); });
  add("keys", LIVE(tr("&Keys")), Qt::SHIFT | Qt::Key_F1, [this] { showKeys(); });
  add("about", LIVE(tr("&About Temper")), {}, [this] { showAbout(); });
}

void HelpMenu::showKeys() {
  Grid grid{
      {{tr("Key")}, {tr("Action")}},
      {{{"W, S"}, {tr("Zoom a plot, the graph or the timeline")}},
       {{"A, D"}, {tr("Pan it")}},
       {{"F"}, {tr("Fit it")}},
       {{"↑ ↓"}, {tr("Go from node to node, track to track, or value to value")}},
       {{"← →"}, {tr("Go from slice to slice, or axis to axis")}},
       {{QKeySequence(Qt::Key_Space).toString(QKeySequence::NativeText)}, {tr("Play or pause in the classroom")}},
       {{"N, T"}, {tr("Use the classroom's next seed, or run many seeds")}},
       {{"F11"}, {tr("Present the classroom on the full screen")}},
       {{"O"}, {tr("Hide or show the options while presenting")}},
       {{QKeySequence(Qt::Key_Return).toString(QKeySequence::NativeText)}, {tr("Close or open a layer of the graph")}},
       {{QKeySequence(Qt::Key_Escape).toString(QKeySequence::NativeText)}, {tr("Clear a filter or a measurement")}},
       {{QKeySequence(QKeySequence::Save).toString(QKeySequence::NativeText)},
        {tr("Save the plot or the table that has the focus")}},
       {{QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)}, {tr("Search the graph")}}}};
  for (const CommandMenu* menu : parent()->findChildren<CommandMenu*>()) {
    for (const QAction* action : menu->actions()) {
      if (action->shortcut().isEmpty()) continue;
      grid.rows.push_back({{action->shortcut().toString(QKeySequence::NativeText)}, {action->iconText()}});
    }
  }
  auto* dialog = new FormDialog(parentWidget(), tr("Keys"));
  auto* table = dialog->add({}, "keyTable", new GridTable({}, tr("Keys")));
  table->stretchLastColumn();
  table->setMinimumSize(520, 480);
  table->setGrid(std::move(grid));
  dialog->tell();
}

void HelpMenu::showAbout() {
  (new FormDialog(parentWidget(), tr("About Temper"),
                  tr("Temper %1 tunes the kernels of Transformers.\n\n"
                     "It is free software, under the GNU General Public License, version 3 or later. Its Spanish and "
                     "Chinese are model-translated.")
                      .arg(QApplication::applicationVersion())))
      ->tell();
}

}  // namespace temper::gui
