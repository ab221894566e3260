#include "app/gui/views/queue_view.h"

#include <QAction>

#include "app/gui/support/appearance.h"
#include "app/gui/widgets/controls.h"

namespace temper::gui {

QueueView::QueueView(JobQueue& queue)
    : GridTable("queue", LIVE(tr("Queue")), LIVE(tr("Press Tune during a run, and the next one waits here."))),
      queue_(queue) {
  setSortingEnabled(false);
  setTextElideMode(Qt::ElideRight);
  QAction* remove = addActionTo(this, LIVE(tr("Remove from the Queue")), QKeySequence::Delete,
                                [this] { queue_.remove(selectedRow()); });
  remove->setObjectName("unqueue");
  remove->setShortcutContext(Qt::WidgetShortcut);
  connect(&queue_, &JobQueue::changed, this, &QueueView::showJobs);
  keepCurrent(this, [this] { showJobs(); });
}

void QueueView::showJobs() {
  Grid grid{{{tr("Job")}, {tr("Status")}}};
  for (const Job& job : queue_.jobs()) {
    const bool first = grid.rows.empty();
    grid.rows.push_back({{.text = job.title(), .bold = first},
                         {!first            ? tr("waiting")
                          : queue_.paused() ? tr("paused")
                                            : tr("running")}});
  }
  setGrid(std::move(grid));
}

}  // namespace temper::gui
