#include "app/gui/views/status_bar.h"

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr int kBarSteps = 200;

}  // namespace

StatusBar::StatusBar(Workspace& workspace, JobRunner& jobs, QWidget* parent)
    : QStatusBar(parent), workspace_(workspace), jobs_(jobs) {
  text_->setContentsMargins(6, 0, 0, 0);
  bar_->setFixedSize(kBarSteps, 6);
  setThemedStyleSheet(bar_,
                      "QProgressBar { border: 0; background: palette(mid); }"
                      "QProgressBar::chunk { background: palette(highlight); }");
  bar_->setTextVisible(false);
  bindText(bar_, &QWidget::setAccessibleName, LIVE(tr("Progress")));
  addWidget(text_, 1);
  addPermanentWidget(bar_);

  connect(&jobs_, &JobRunner::stateChanged, this, &StatusBar::showState);
  connect(&workspace_, &Workspace::changed, this, &StatusBar::showState);
  keepCurrent(this, [this] { showState(); });
}

void StatusBar::showState() {
  const JobQueue& queue = jobs_.queue();
  const jobs::Progress& progress = queue.progress();
  const QString whichRun =
      progress.runCount > 0 ? tr("Run %1 of %2").arg(progress.runNumber).arg(progress.runCount) : QString();
  const auto waiting = static_cast<int>(queue.jobs().size()) - 1;
  text_->setText(jobs_.loading() ? tr("Loading the model…")
                 : queue.idle()  ? idleText()
                                 : Text::joined({queue.jobs().front().title(), whichRun, jobText(),
                                                waiting > 0 ? tr("%Ln more waiting", nullptr, waiting) : QString()}));
  bar_->setVisible(queue.busy() || jobs_.loading());
  // A bar with no range is animated, which would take time from the cores that are being measured.
  bar_->setMaximum(jobs_.loading() || (queue.busy() && progress.phase == jobs::Phase::Loading) ? 0 : kBarSteps);
  bar_->setValue(qRound(progress.fraction.value_or(1) * kBarSteps));
}

QString StatusBar::jobText() const {
  if (jobs_.queue().stopping()) return tr("Stopping…");
  if (jobs_.queue().paused()) return tr("Paused. Press Resume to go on.");
  const jobs::Progress& progress = jobs_.queue().progress();
  switch (progress.phase) {
    case jobs::Phase::Loading: return tr("Loading the model…");
    case jobs::Phase::Searching:
      return progress.secondsLeft ? tr("Searching, about %1 left").arg(Text::elapsed(*progress.secondsLeft))
                                  : tr("Searching…");
    case jobs::Phase::Remeasuring: return tr("Measuring the finalists again…");
    case jobs::Phase::Confirming: return tr("Confirming the result on the whole model…");
    case jobs::Phase::Running: return tr("Running the model…");
    case jobs::Phase::Exporting: return tr("Exporting…");
    case jobs::Phase::Writing: return tr("Writing text to measure the loss on…");
    case jobs::Phase::Analysing: return tr("Measuring the layers…");
    case jobs::Phase::Scheduling: return tr("Tuning the kernels of the best plan…");
    case jobs::Phase::Testing: break;
  }
  return tr("Testing…");
}

QString StatusBar::idleText() const {
  const Snapshot& snapshot = workspace_.snapshot();
  if (workspace_.path().empty()) return tr("No project is open. Choose one from the File menu.");
  if (!snapshot.model) return tr("Open a model to begin.");
  if (snapshot.partial) return tr("Reading the trials…");
  if (!snapshot.run) return tr("Ready to tune.");
  const QString id = QString::number(snapshot.run->id);
  const QString trials = Text::trials(snapshot.run->trials);
  switch (snapshot.run->status) {
    case RunStatus::Running: return tr("Watching run %1, which is in progress.").arg(id);
    case RunStatus::Stopped: return tr("Run %1 stopped after %2. Press Resume to continue it.").arg(id, trials);
    case RunStatus::Failed: return tr("Run %1 failed after %2.").arg(id, trials);
    case RunStatus::Done: break;
  }
  return tr("Run %1 finished after %2. Its results are saved in the project.").arg(id, trials);
}

}  // namespace temper::gui
