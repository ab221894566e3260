#include "app/gui/views/tuning/tuning_view.h"

#include <QComboBox>
#include <QGridLayout>

#include "app/gui/support/text.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/views/tuning/memory_plot.h"
#include "app/gui/views/tuning/pareto_chart.h"
#include "app/gui/views/tuning/strategy_plot.h"
#include "app/gui/widgets/controls.h"
#include "core/project/model_time.h"

namespace temper::gui {

TuningView::TuningView(Workspace& workspace, JobRunner& jobs) : workspace_(workspace) {
  auto* figures = new QHBoxLayout;
  for (const auto& [figure, stretch] :
       {std::pair(latency_, 12), {speedup_, 21}, {trials_, 7}, {time_, 12}, {memory_, 10}})
    figures->addWidget(figure, stretch);

  auto* model = new ConvergencePlot(workspace_, ConvergencePlot::Scope::Model);
  auto* kernel = new ConvergencePlot(workspace_, ConvergencePlot::Scope::SelectedKernel);
  auto* strategy = new StrategyPlot(workspace_);
  QComboBox* axis = comboBox("axis", LIVE(tr("Horizontal axis")), {LIVE(tr("By trial")), LIVE(tr("By time"))});
  model->addControl(axis);
  connect(axis, &QComboBox::currentIndexChanged, this, [=](int byTime) {
    for (ConvergencePlot* plot : {model, kernel}) plot->setByTime(byTime == 1);
    strategy->setByTime(byTime == 1);
  });

  auto* plots = new QGridLayout;
  auto* memory = new MemoryPlot(workspace_);
  auto* pareto = new ParetoChart(workspace_);
  connect(pareto, &ParetoChart::chosen, this, [&jobs](const Trial& trial) { jobs.choosePlan(trial.number); });
  connect(pareto, &ParetoChart::designChosen, this, &TuningView::designChosen);
  plots->addWidget(pareto, 0, 0, 2, 1);
  plots->addWidget(kernel, 1, 0);
  plots->addWidget(strategy, 1, 1);
  const auto arrange = [=](bool withFront) {
    pareto->setVisible(withFront);
    for (QWidget* plot : std::array<QWidget*, 2>{kernel, strategy}) plot->setVisible(!withFront);
    for (QWidget* plot : std::array<QWidget*, 2>{model, memory}) plots->removeWidget(plot);
    plots->addWidget(model, 0, withFront ? 1 : 0);
    plots->addWidget(memory, withFront ? 1 : 0, 1);
  };
  plots->setRowStretch(0, 6);
  plots->setRowStretch(1, 5);
  plots->setColumnStretch(0, 7);
  plots->setColumnStretch(1, 4);
  QBoxLayout* layout = pageLayout(content());
  layout->addLayout(figures);
  layout->addSpacing(4);
  layout->addLayout(plots, 1);

  arrange(false);
  connect(&workspace_, &Workspace::refocused, this, [=, this] { arrange(ParetoChart::suits(workspace_.snapshot())); });
  connect(&workspace_, &Workspace::changed, this, &TuningView::showRun);
  onAppearanceChange(this, &TuningView::showRun);
}

void TuningView::showRun() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.run && snapshot.model && snapshot.model->planSpace)
    return setHint(tr("Press Tune to search for the best plan of the whole model."));
  if (!snapshot.run && snapshot.model && snapshot.model->designSpace())
    return setHint(tr("Choose a run, or start one in the NPU tab."));
  if (!snapshot.run) return setHint(tr("Press Tune to search for the fastest schedule of each kernel."));
  setHint({});

  const RunRecord& run = *snapshot.run;
  const Budget& budget = run.settings.budget;
  showLatency(run);
  trials_->setValue(Text::count(run.trials),
                    run.failed > 0 ? tr("%1 failed").arg(Text::count(run.failed)) : tr("none failed"));
  time_->setValue(Text::elapsed(run.seconds), run.search && run.search->stopReason == StopReason::Convergence
                                                  ? tr("converged")
                                              : budget.seconds ? tr("of %1").arg(Text::elapsed(*budget.seconds))
                                                               : QString());
  memory_->setValue(Text::bytes(run.peakRssBytes > 0 ? std::optional<double>(run.peakRssBytes) : std::nullopt),
                    snapshot.model->hasCode() ? tr("with the worker") : QString());
}

void TuningView::showLatency(const RunRecord& run) {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<Confirmation>& whole = run.confirmation;
  const std::optional<double> tunedMs = latencyOf(run, snapshot.kernels);
  // A sum of kernels is set only against another sum.
  const bool summed =
      !whole || (snapshot.baseline && (snapshot.baseline->trial || !snapshot.baseline->run.confirmation));
  const std::optional<double> referenceMs = snapshot.referenceMs(summed);

  speedup_->setHidden(snapshot.model->designSpace());
  if (snapshot.model->designSpace())
    return latency_->setValue(Text::milliseconds(tunedMs), tr("simulated, of the best design"));
  const QString source = snapshot.model->recorded()     ? tr("replayed")
                         : snapshot.model->userKernel() ? tr("by your function")
                                                        : Text::latencySource(run);
  latency_->setValue(Text::milliseconds(tunedMs), source);
  const std::optional<Speedup> speedup = snapshot.modelSpeedup(summed);
  if (!speedup && !snapshot.baseline && tunedMs && referenceMs)
    return speedup_->setValue(Text::speedup({}), tr("the defaults are kept"));
  speedup_->setValue(
      Text::speedup(speedup),
      Text::joined({Text::interval(speedup),
                    (snapshot.baseline ? tr("baseline %1") : tr("default %1")).arg(Text::milliseconds(referenceMs))}));
}

}  // namespace temper::gui
