#include "app/gui/views/tuning/trials_view.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QSplitter>

#include "app/gui/support/text.h"
#include "app/gui/views/tuning/importance_table.h"

namespace temper::gui {

TrialsView::TrialsView(Workspace& workspace) : workspace_(workspace) {
  for (const int count : {20, 100, 500, 2000}) addItem(fastest_, LIVE(tr("Fastest %1").arg(Text::count(count))), count);
  fastest_->setCurrentIndex(1);
  count_->setObjectName("trialCount");
  table_->setModel(model_);
  table_->stretchLastColumn();
  table_->sortByColumn(TrialModel::TimeColumn, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  addActionTo(table_, LIVE(tr("Use as the Baseline")), {}, [this] {
    if (!table_->currentIndex().isValid()) return;
    workspace_.setBaseline({{workspace_.snapshot().run->id, model_->trialAt(table_->currentIndex().row()).id}});
  })->setObjectName("trialBaseline");

  auto* importance = new ImportanceTable(workspace_);
  auto* below = new QWidget;
  below->setLayout(row({titled(count_, table_), titled(strongLabel(LIVE(tr("Importance"))), importance)}));
  below->layout()->setContentsMargins({});
  importance->parentWidget()->setFixedWidth(200);
  QWidget* above = titled(title_, parallel_, fastest_);
  above->layout()->addWidget(
      dimLabel(LIVE(tr("Blue is fast, and orange slow. Drag along an axis to filter; Esc clears."))));
  pageLayout(content())->addWidget(splitter({{above, 1}, {below, 1}}));

  connect(&workspace_, &Workspace::refocused, this, &TrialsView::restart);
  connect(&workspace_, &Workspace::kernelSelected, this, &TrialsView::restart);
  workspace_.follow(this, [this] { showTrials(); });
  connect(fastest_, &QComboBox::currentIndexChanged, this, &TrialsView::showFastest);
  connect(parallel_, &ParallelPlot::brushChanged, this, &TrialsView::showAdmitted);
  connect(table_, &Table::saving, &workspace_, &Workspace::setHeld);
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &TrialsView::chooseRow);
}

void TrialsView::restart() {
  seen_ = 0;
  trials_.clear();
  parallel_->clearBrushes();
  parallel_->setTrials({});
  model_->setTrials({}, {});
}

void TrialsView::showTrials() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!snapshot.run || !kernel) return setHint(tr("Press Tune, or choose a run, to see the trials of each kernel."));
  setHint({});
  // An axis for each of hundreds of layers could not be read.
  parallel_->parentWidget()->setHidden(snapshot.model->planSpace);
  title_->setText(toQString(snapshot.kernels[*kernel].kernel.name));
  const size_t before = trials_.size();
  for (; seen_ < snapshot.trials.size(); ++seen_) {
    if (snapshot.trials[seen_].kernel == kernel) trials_.push_back(seen_);
  }
  if (trials_.size() != before) showFastest();
  showAdmitted();
}

void TrialsView::showFastest() {
  std::vector<std::pair<double, size_t>> timed;
  for (const size_t trial : trials_) {
    if (const std::optional<double> ms = msOf(workspace_.snapshot().trials[trial].outcome))
      timed.emplace_back(*ms, trial);
  }
  std::vector<size_t> fastest(std::min<size_t>(timed.size(), fastest_->currentData().toInt()));
  std::ranges::partial_sort(timed, timed.begin() + std::ssize(fastest));
  for (size_t rank = 0; rank < fastest.size(); ++rank) fastest[rank] = timed[rank].second;
  parallel_->setTrials(fastest);
}

void TrialsView::showAdmitted() {
  const Snapshot& snapshot = workspace_.snapshot();
  std::vector<size_t> admitted = trials_;
  if (parallel_->brushed())
    std::erase_if(admitted, [&](size_t trial) { return !parallel_->admits(snapshot.trials[trial]); });
  const QString all = Text::trials(std::ssize(trials_));
  count_->setText(parallel_->brushed() ? tr("%1 of %2").arg(Text::count(std::ssize(admitted)), all) : all);
  const QScopedValueRollback following(following_, true);
  model_->setTrials(std::move(admitted), snapshot.referenceOf(*workspace_.selectedKernel()).ms);
  const auto* trial = std::get_if<Trial>(&workspace_.detail());
  const int row = trial ? model_->rowOf(trial->id) : -1;
  if (row != table_->currentIndex().row()) table_->setCurrentIndex(model_->index(row, 0));
  parallel_->update();
}

void TrialsView::chooseRow() {
  const QModelIndexList rows = table_->selectionModel()->selectedRows();
  if (following_ || rows.isEmpty()) return;
  const Trial& trial = model_->trialAt(rows.front().row());
  workspace_.select(trial.kernel, trial);
}

}  // namespace temper::gui
