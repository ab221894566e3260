#include "app/gui/views/profile/profile_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>

#include "app/gui/models/snapshot_tables.h"
#include "app/gui/support/text.h"
#include "app/gui/views/findings_list.h"
#include "app/gui/views/kernel_table.h"
#include "app/gui/views/profile/layer_tree.h"
#include "app/gui/views/profile/memory_chart.h"
#include "app/gui/views/profile/roofline_chart.h"
#include "app/gui/views/profile/size_chart.h"
#include "app/gui/views/profile/timeline.h"
#include "core/project/model_time.h"

namespace temper::gui {
namespace {

constexpr int kShareColumn = 4;
constexpr int kTotalColumn = 1;

}  // namespace

ProfileView::ProfileView(Workspace& workspace) : workspace_(workspace) {
  for (Figure* figure : {latency_, prefill_, decode_, speedup_, rate_, memory_, energy_})
    figures_->addWidget(figure, figure == latency_ || figure == memory_ ? 2 : 3);

  auto* findings = new QScrollArea;
  findings->setFrameShape(QFrame::NoFrame);
  findings->setWidgetResizable(true);
  bindText(findings, &QWidget::setAccessibleName, LIVE(tr("Findings")));
  findings->setBackgroundRole(QPalette::Base);
  findings->setWidget(new FindingsList(workspace_, FindingsList::Scope::Model));
  addTab(pages_, findings, LIVE(tr("Findings")));
  auto* layers = new LayerTree(workspace_);
  auto* folded = new QCheckBox;
  folded->setObjectName("foldLayers");
  folded->setChecked(true);
  bindText(folded, &QCheckBox::setText, LIVE(tr("Add up repeated layers")));
  connect(folded, &QCheckBox::toggled, layers, &LayerTree::setFolded);
  addTab(pages_, titled(folded, layers), LIVE(tr("Layers")));
  addTab(pages_,
         new KernelTable(workspace_, "passKernels", LIVE(tr("Kernels in the pass")), SnapshotTables::kernelsInPass,
                         kShareColumn),
         LIVE(tr("Kernels")));
  sizes_ = new SizeChart(workspace_);
  addTab(pages_, sizes_, LIVE(tr("Sizes")));
  addTab(pages_, new RooflineChart(workspace_), LIVE(tr("Roofline")));
  memoryByUse_ = new MemoryChart(workspace_);
  addTab(pages_, memoryByUse_, LIVE(tr("Memory by use")));
  addTab(pages_, titled(peak_, buffers_), LIVE(tr("Memory peak")));
  addTab(pages_,
         new KernelTable(workspace_, "energy", LIVE(tr("Energy by component")), SnapshotTables::energy, kTotalColumn),
         LIVE(tr("Energy")));
  addTab(pages_,
         new KernelTable(workspace_, "stalls", LIVE(tr("Stalls by cause")), SnapshotTables::stalls, kTotalColumn),
         LIVE(tr("Stalls")));
  LineLabel* keys =
      dimLabel(LIVE(Text::joined({tr("W, S zoom"), tr("A, D pan"), tr("F fits"), tr("a drag measures")})));
  split_ = splitter({{titled(title_, new Timeline(workspace_), keys), 2}, {pages_, 3}});

  QBoxLayout* layout = pageLayout(content());
  layout->addLayout(figures_);
  layout->addWidget(activity_);
  layout->addWidget(split_, 1);
  workspace_.follow(this, [this] { showProfile(); });
}

void ProfileView::showProfile() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.profile) return setHint(whyEmpty());
  setHint({});
  const ProfileRecord& profile = snapshot.profile->record;
  showFigures(profile);
  profile.trace.simulation ? showActivity(*profile.trace.simulation) : activity_->hide();
  showPeak();
  QString pass = profile.trace.simulation ? tr("Simulated pass") : tr("Median pass");
  if (!profile.sizes.empty()) pass = tr("%1 through each entry at its largest sizes").arg(pass);
  pages_->setTabVisible(pages_->indexOf(sizes_), !profile.sizes.empty());
  pages_->setTabVisible(pages_->indexOf(memoryByUse_), snapshot.model.value().variant.optimiser.has_value());
  title_->setText(profile.schedules == ScheduleSet::Best ? pass
                                                         : tr("%1, %2").arg(pass, Text::schedules(profile.schedules)));
  pages_->setTabVisible(pages_->count() - 1, profile.trace.simulation.has_value());
  pages_->setTabVisible(pages_->count() - 2, !energy_->isHidden());
  if (std::exchange(fittedTracks_, snapshot.profile->tracks.count()) != fittedTracks_) {
    const int wanted = split_->widget(0)->sizeHint().height();
    split_->setStretchFactor(1, 1);
    split_->setSizes({wanted, std::max(split_->height() - wanted, 1)});
  }
}

void ProfileView::showFigures(const ProfileRecord& profile) {
  const Snapshot& snapshot = workspace_.snapshot();
  QString range;
  if (profile.trace.simulation) {
    range = tr("%1 cycles").arg(Text::count(profile.trace.simulation->total().cycles));
  } else if (!profile.samplesMs.empty()) {
    const auto [fastest, slowest] = std::ranges::minmax(profile.samplesMs);
    range = tr("%1 to %2").arg(Text::milliseconds(fastest), Text::milliseconds(slowest));
  }
  latency_->setValue(Text::milliseconds(profile.latencyMs), range);
  const double joules = profile.trace.simulation ? profile.trace.simulation->total().totalJoules() : 0;
  energy_->setVisible(joules > 0);
  figures_->setStretchFactor(speedup_, joules > 0 ? 3 : 4);
  if (joules > 0) {
    energy_->setValue(Text::figure(kEnergyFigure, joules),
                      Text::joined({Text::figure(kPowerFigure, 1e3 * joules / profile.latencyMs),
                                    Text::figure(kAreaFigure, profile.trace.simulation->totalAreaMm2())}));
  }
  rate_->setValue(Text::flopRate(snapshot.model->flops, profile.latencyMs), Text::timeSource(profile.machine));
  const std::optional<double> prefill = tokensPerSecondOf(profile.sizes, "prefill");
  for (const auto& [figure, rate] :
       {std::pair(prefill_, prefill), {decode_, tokensPerSecondOf(profile.sizes, "decode")}}) {
    figure->setVisible(rate.has_value());
    if (rate) figure->setValue(Text::tokenRate(*rate), Text::timeSource(profile.machine));
  }
  for (Figure* figure : {latency_, rate_}) figure->setVisible(!prefill);
  const ProfileRecord* baseline = snapshot.baselinePass();
  const int64_t cacheBytes = snapshot.model->cacheBytes;
  memory_->setValue(Text::bytes(profile.peakBytes), baseline ? tr("baseline %1").arg(Text::bytes(baseline->peakBytes))
                                                    : cacheBytes > 0 ? tr("KV cache %1").arg(Text::bytes(cacheBytes))
                                                                     : tr("with the weights"));

  const RunRecord* run = withId(snapshot.catalog.runs, profile.run.value_or(0));
  const auto showSpeedup = [&](const std::optional<Speedup>& speedup, const QString& reference) {
    speedup_->setValue(Text::speedup(speedup), Text::joined({Text::interval(speedup), reference}));
  };
  if (baseline) {
    showSpeedup(speedupOf({baseline->latencyMs, intervalOfMedian(baseline->samplesMs)},
                          {profile.latencyMs, intervalOfMedian(profile.samplesMs)}),
                tr("baseline %1").arg(Text::milliseconds(baseline->latencyMs)));
  } else if (run && run->confirmation) {
    showSpeedup(speedupOf(*run), run->tunedKernels == 0
                                     ? tr("the defaults are kept")
                                     : tr("default %1").arg(Text::milliseconds(run->confirmation->defaultMs)));
  } else {
    showSpeedup({}, tr("needs a baseline"));
  }
}

void ProfileView::showActivity(const Simulation& simulation) {
  const Activity total = simulation.total();
  const auto skipped = static_cast<double>(total.skippedMultiplyAdds);
  activity_->setText(
      Text::joined({skipped > 0 ? tr("Zeros spared %1 of the multiply-adds")
                                      .arg(Text::percent(skipped / (skipped + static_cast<double>(total.multiplyAdds))))
                                : QString(),
                    simulation.hasLinks() ? tr("Traffic: %1 within a die, %2 over links")
                                                .arg(Text::bytes(total.localBytes), Text::bytes(total.remoteBytes))
                                          : QString()}));
  activity_->setHidden(activity_->text().isEmpty());
}

void ProfileView::showPeak() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::vector<int64_t>& bytes = snapshot.topology->liveBytes;
  if (bytes.empty()) return buffers_->setGrid({});
  const auto step = static_cast<int>(std::ranges::max_element(bytes) - bytes.begin());
  peak_->setText(tr("%1 of activations in step %2, %3")
                     .arg(Text::bytes(bytes[step]), Text::count(step + 1),
                          toQString(snapshot.kernels[snapshot.topology->steps[step].kernel].kernel.name)));
  buffers_->setGrid(SnapshotTables::buffersAt(snapshot, step));
}

QString ProfileView::whyEmpty() const {
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  const std::optional<ModelRecord>& model = workspace_.snapshot().model;
  if (model && model->designSpace()) return tr("Save a design as an NPU, to profile a model on it.");
  if (model && model->userKernel()) return Text::userKernel();
  if (model && model->recorded()) return tr("A recorded space has only times, and no code to profile.");
  if (model && model->planSpace) return tr("Choose Profile in the Run menu to see the timeline of the chosen plan.");
  if (!run) return tr("Press Tune, or choose Profile in the Run menu, and the model's timeline appears here.");
  if (run->status == RunStatus::Running) return tr("The timeline of the tuned model appears here when the run ends.");
  if (run->status == RunStatus::Done && !run->message.empty()) return toQString(run->message);
  return tr("This run did not finish. Press Resume to complete it and see its timeline.");
}

}  // namespace temper::gui
