#include "app/gui/views/compare/runs_view.h"

#include <QBoxLayout>
#include <QSplitter>
#include <ranges>

#include "app/gui/models/snapshot_tables.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/jobs/tuning/manual_tuner.h"
#include "core/project/model_time.h"

namespace temper::gui {
namespace {

constexpr int kTickedAtFirst = 3;

QString runTitleOf(const RunRecord& run) {
  return run.name.empty() ? RunsView::tr("Run %1").arg(run.id) : toQString(run.name);
}

/// Only the trials that change it, and the last.
Series curveOf(std::span<const Trial> trials) {
  Series curve{.style = Series::Style::Steps};
  for (size_t index = 0; index < trials.size(); ++index) {
    const std::optional<double> ms = trials[index].modelMs;
    if (ms && (curve.y.isEmpty() || *ms != curve.y.last() || index + 1 == trials.size()))
      curve.add(static_cast<double>(index + 1), *ms);
  }
  return curve;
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
  auto* details = new QSplitter;
  details->setChildrenCollapsible(false);
  details->addWidget(curves_);
  details->addWidget(titled(kernel_, schedules_));
  details->setSizes({1000, 800});
  layout->addWidget(
      splitter({{runs_, 2}, {titled(strongLabel(LIVE(tr("Time of one call"))), times_), 6}, {details, 7}}), 1);
  warmStarts_->setObjectName("warmStarts");
  layout->addWidget(warmStarts_);
  curves_->setAxes({LIVE(tr("Trial")), Plot::wholeTick, false, true}, {{}, Text::milliseconds});

  workspace_.follow(this, [this] {
    listRuns();
    read();
  });
  connect(&workspace_, &Workspace::opened, this, [this] {
    ticked_.clear();
    entries_.clear();
  });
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

bool RunsView::isLikeFocus(const RunRecord& run) const {
  const Snapshot& snapshot = workspace_.snapshot();
  const auto isSearch = [&](const RunRecord& each) {
    return each.model == snapshot.model->id && each.settings.strategy != jobs::kByHand && !each.comparisonSlot;
  };
  const auto newest = std::ranges::find_if(std::views::reverse(snapshot.catalog.runs), isSearch);
  const RunRecord* focus = snapshot.run ? &*snapshot.run : newest == snapshot.catalog.runs.rend() ? nullptr : &*newest;
  return focus && (run.id == focus->id || (isSearch(run) && run.machine.target == focus->machine.target &&
                                           run.machine.device == focus->machine.device));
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
  std::ranges::stable_partition(runs, [&](const RunRecord* run) { return isLikeFocus(*run); });
  const QSignalBlocker blocker(runs_);
  while (runs_->count() > std::ssize(runs)) delete runs_->takeItem(0);
  while (baseline_->count() > std::ssize(runs)) baseline_->removeItem(0);
  while (runs_->count() < std::ssize(runs)) runs_->addItem(QString());
  while (baseline_->count() < std::ssize(runs)) baseline_->addItem({});
  listed_.clear();
  for (int row = 0; const RunRecord* run : runs) {
    const bool usual = (row < kTickedAtFirst && isLikeFocus(*run)) || snapshot.focus == Focus::onRun(run->id);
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
  // Without a baseline, the oldest of the focus's model and machine stands in.
  const auto alike = std::ranges::find_if(entries, [this](const Entry& entry) { return isLikeFocus(entry.run); });
  if (alike != entries.end()) std::rotate(entries.begin(), alike, alike + 1);
  if (snapshot.baseline) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.run.id == snapshot.baseline->run.id; });
    entries.insert(entries.begin(), {snapshot.baseline->run});
  }
  baseline_->setCurrentIndex(
      entries.empty() ? -1 : static_cast<int>(std::ranges::find(listed_, entries[0].run.id) - listed_.begin()));
  for (Entry& entry : entries) {
    const auto isUnchanged = [&](const Entry& known) {
      return known.run.id == entry.run.id && known.run.trials == entry.run.trials;
    };
    if (const auto known = std::ranges::find_if(entries_, isUnchanged); known != entries_.end())
      entry.curve = known->curve;
  }
  reading_.replace([this, entries, path = workspace_.path()](const std::stop_token&) mutable -> Continuation {
    const Project project(path, Project::Missing::Refuse);
    for (Entry& entry : entries) {
      entry.kernels = project.results(entry.run.id);
      if (entry.curve.x.isEmpty()) entry.curve = curveOf(project.trials(entry.run.id));
    }
    return [this, entries] {
      entries_ = entries;
      showEntries();
    };
  });
}

void RunsView::showEntries() {
  std::vector<KernelResult> distinct;
  Grid grid{{{tr("Kernel")}}, {{{.text = tr("Whole model"), .bold = true}}}};
  for (const auto& [run, kernels, curve] : entries_) {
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
  showCurves();
}

void RunsView::showCurves() {
  std::vector<Series> series;
  QStringList warm;
  for (const auto& [run, kernels, curve] : entries_) {
    Series& line = series.emplace_back(curve);
    line.name = runTitleOf(run);
    line.color = colorOfSeries(series.size() - 1);
    const auto reuses = [](const KernelResult& result) {
      return std::ranges::any_of(
          result.hints, [&](const Hint& hint) { return hint.origin.empty() && hint.schedule != result.defaults; });
    };
    if (std::ranges::any_of(kernels, reuses)) warm << line.name;
  }
  curves_->setSeries(std::move(series));
  const QString moments = tr("These runs were timed at different moments. Only Compare Strategies interleaves them.");
  warmStarts_->setText(
      warm.isEmpty()
          ? moments
          : tr("Began from an earlier run's best schedules, and so had a head start: %1.").arg(warm.join(", ")) + ' ' +
                moments);
}

void RunsView::chooseRow(int row) {
  showSchedules();
  const auto own = row > 0 ? counterpartOf(kernels_[row - 1], workspace_.snapshot().kernels) : std::nullopt;
  if (own) workspace_.select(static_cast<int>(*own));
}

void RunsView::showSchedules() {
  const int row = times_->selectedRow() - 1;
  std::vector<TitledSchedule> schedules;
  for (const auto& [run, kernels, curve] : std::span(entries_).first(row < 0 ? 0 : entries_.size())) {
    const std::optional<size_t> own = counterpartOf(kernels_[row], kernels);
    schedules.push_back({runTitleOf(run), own ? kernels[*own].schedule : Schedule()});
  }
  Grid grid = SnapshotTables::schedules(
      schedules, 0, [&](const std::string& knob) { return workspace_.snapshot().helpOn(kernels_[row], knob); });
  std::ranges::stable_partition(grid.rows, [](const GridRow& knob) { return knob.front().bold; });
  schedules_->setGrid(std::move(grid));
  kernel_->setText(row < 0 ? tr("Schedules") : tr("Schedules of %1").arg(toQString(kernels_[row].name)));
}

}  // namespace temper::gui
