#include "app/gui/views/compare/runs_view.h"

#include <QBoxLayout>
#include <QSplitter>
#include <ranges>

#include "app/gui/models/snapshot_tables.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "core/project/model_time.h"

namespace temper::gui {
namespace {

constexpr int kTickedAtFirst = 3;

QString runTitleOf(const RunRecord& run) {
  return run.name.empty() ? RunsView::tr("Run %1").arg(run.id) : toQString(run.name);
}

}  // namespace

RunsView::RunsView(Workspace& workspace) : workspace_(workspace) {
  runs_->setObjectName("comparedRuns");
  bindText(runs_, &QWidget::setAccessibleName, LIVE(tr("Runs to compare")));
  runs_->setFrameShape(QFrame::NoFrame);
  runs_->setUniformItemSizes(true);
  runs_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  baseline_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  QBoxLayout* choice = row({dimLabel(LIVE(tr("Baseline"))), baseline_});
  choice->setStretch(1, 1);
  QBoxLayout* layout = pageLayout(content());
  layout->addLayout(choice);
  layout->addWidget(splitter({{runs_, 2},
                              {titled(strongLabel(LIVE(tr("Time of one call"))), times_), 6},
                              {titled(kernel_, schedules_), 5}}),
                    1);

  layout->addWidget(
      dimLabel(LIVE(tr("These runs were timed at different moments. Only Compare Strategies interleaves them."))));

  workspace_.follow(this, [this] {
    listRuns();
    read();
  });
  connect(&workspace_, &Workspace::opened, this, [this] { ticked_.clear(); });
  connect(&reading_, &Background::failed, &workspace_, &Workspace::failed);
  connect(baseline_, &QComboBox::activated, this, [this](int row) { workspace_.setBaseline({{listed_.at(row)}}); });
  connect(runs_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    ticked_[listed_.at(runs_->row(item))] = item->checkState() == Qt::Checked;
    read();
  });
  connect(times_, &GridTable::rowChosen, this, &RunsView::chooseRow);
}

QString RunsView::labelOf(const RunRecord& run) const {
  const ModelRecord& model = *withId(workspace_.snapshot().catalog.models, run.model);
  return Text::joined(
      {Text::runName(run), toQString(model.name), Text::precision(model.precision), Text::of(run.machine)});
}

void RunsView::listRuns() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::vector<RunRecord>& all = snapshot.catalog.runs;
  setHint(all.size() < 2 ? tr("Tune twice, with other strategies, targets or precisions, to compare the runs here.")
                         : QString());
  if (all.size() < 2) return;

  // The focus's own runs come first, the newest on top.
  std::vector<const RunRecord*> runs;
  for (const RunRecord& run : std::views::reverse(all)) runs.push_back(&run);
  std::ranges::stable_partition(runs, [&](const RunRecord* run) { return run->model == snapshot.model->id; });
  const QSignalBlocker blocker(runs_);
  while (runs_->count() > std::ssize(runs)) delete runs_->takeItem(0);
  while (baseline_->count() > std::ssize(runs)) baseline_->removeItem(0);
  while (runs_->count() < std::ssize(runs)) runs_->addItem(QString());
  while (baseline_->count() < std::ssize(runs)) baseline_->addItem({});
  listed_.clear();
  for (int row = 0; const RunRecord* run : runs) {
    const bool usual = row < kTickedAtFirst && run->model == snapshot.model->id;
    const QString label = labelOf(*run);
    if (runs_->item(row)->text() != label) {
      runs_->item(row)->setText(label);
      baseline_->setItemText(row, label);
    }
    runs_->item(row++)->setCheckState((ticked_.contains(run->id) ? ticked_[run->id] : usual) ? Qt::Checked
                                                                                             : Qt::Unchecked);
    listed_.push_back(run->id);
  }
}

void RunsView::read() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (snapshot.catalog.runs.size() < 2) return reading_.cancel();
  std::vector<Entry> entries;
  for (int row = 0; row < runs_->count(); ++row) {
    if (runs_->item(row)->checkState() == Qt::Checked)
      entries.push_back({*withId(snapshot.catalog.runs, listed_[row])});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.run.id; });
  // Without a baseline, the oldest stands in.
  if (snapshot.baseline) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.run.id == snapshot.baseline->run.id; });
    entries.insert(entries.begin(), {snapshot.baseline->run});
  }
  baseline_->setCurrentIndex(
      entries.empty() ? -1 : static_cast<int>(std::ranges::find(listed_, entries[0].run.id) - listed_.begin()));
  reading_.replace([this, entries, path = workspace_.path()](const std::stop_token&) mutable -> Continuation {
    const Project project(path, Project::Missing::Refuse);
    for (Entry& entry : entries) entry.kernels = project.results(entry.run.id);
    return [this, entries] {
      entries_ = entries;
      showEntries();
    };
  });
}

void RunsView::showEntries() {
  std::vector<KernelResult> distinct;
  Grid grid{{{tr("Kernel")}}, {{{.text = tr("Whole model"), .bold = true}}}};
  for (const auto& [run, kernels] : entries_) {
    grid.columns.push_back({runTitleOf(run), "ms", Text::runName(run) + '\n' + Text::of(run.machine)});
    if (&run != &entries_[0].run) grid.columns.push_back({tr("Change"), "%", tr("From the baseline")});
    for (const KernelResult& result : kernels) {
      if (!counterpartOf(result.kernel, distinct)) distinct.push_back(result);
    }
  }
  const auto addTimes = [this](GridRow& row, const auto& timeOf) {
    for (const Entry& entry : entries_) {
      row.push_back(GridCell::time(timeOf(entry)));
      if (&entry != entries_.data()) row.push_back(GridCell::change(timeOf(entries_[0]), timeOf(entry)));
    }
  };
  addTimes(grid.rows[0], [](const Entry& entry) { return latencyOf(entry.run, entry.kernels); });
  std::ranges::stable_sort(distinct, std::greater(),
                           [](const KernelResult& each) { return each.bestMs.value_or(0) * each.kernel.count; });
  kernels_.clear();
  for (const KernelResult& result : distinct) {
    const KernelRecord& kernel = kernels_.emplace_back(result.kernel);
    addTimes(grid.rows.emplace_back(GridRow{{.text = toQString(kernel.name), .color = colorOf(kernel.family)}}),
             [&](const Entry& entry) {
               const std::optional<size_t> own = counterpartOf(kernel, entry.kernels);
               return own ? entry.kernels[*own].bestMs : std::nullopt;
             });
  }
  const int chosen = times_->selectedRow();
  times_->setGrid(entries_.empty() ? Grid() : std::move(grid));

  const std::optional<int> selected = workspace_.selectedKernel();
  const auto shared =
      selected ? counterpartOf(workspace_.snapshot().kernels[*selected].kernel, distinct) : std::nullopt;
  const bool foreign = chosen > 0 && chosen <= std::ssize(kernels_) &&
                       !counterpartOf(kernels_[chosen - 1], workspace_.snapshot().kernels);
  times_->selectRow(foreign || !shared ? chosen : static_cast<int>(*shared) + 1);
  showSchedules();
}

void RunsView::chooseRow(int row) {
  showSchedules();
  const auto own = row > 0 ? counterpartOf(kernels_[row - 1], workspace_.snapshot().kernels) : std::nullopt;
  if (own) workspace_.select(static_cast<int>(*own));
}

void RunsView::showSchedules() {
  const int row = times_->selectedRow() - 1;
  std::vector<TitledSchedule> schedules;
  for (const auto& [run, kernels] : std::span(entries_).first(row < 0 ? 0 : entries_.size())) {
    const std::optional<size_t> own = counterpartOf(kernels_[row], kernels);
    schedules.push_back({runTitleOf(run), own ? kernels[*own].schedule : Schedule()});
  }
  Grid grid = SnapshotTables::schedules(schedules, 0);
  std::ranges::stable_partition(grid.rows, [](const GridRow& knob) { return knob.front().bold; });
  schedules_->setGrid(std::move(grid));
  kernel_->setText(row < 0 ? tr("Schedules") : tr("Schedules of %1").arg(toQString(kernels_[row].name)));
}

}  // namespace temper::gui
