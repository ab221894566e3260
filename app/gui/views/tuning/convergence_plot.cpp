#include "app/gui/views/tuning/convergence_plot.h"

#include <qcustomplot.h>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "core/project/model_time.h"

namespace temper::gui {
namespace {

// The top of the scale, over the default's time. A few very slow trials would otherwise flatten all the rest.
constexpr double kModelCeiling = 1.25;
constexpr double kKernelCeiling = 2.5;
// A reference line further than this factor from the default would flatten them too, and is left off the scale.
constexpr double kReferenceReach = 2.5;
// Where trials with no place on the scale are marked, as a share of the plot's height.
constexpr double kTopRow = 0.96;
constexpr double kTrialPickRadiusPx = 7;

double valueOf(const Convergence::Mark& mark, const QCPGraph* graph) {
  return graph->valueAxis()->axisType() == QCPAxis::atRight ? kTopRow : *mark.ms;
}

}  // namespace

ConvergencePlot::ConvergencePlot(Workspace& workspace, Scope scope)
    : Plot(scope == Scope::Model ? "modelPlot" : "kernelPlot"), workspace_(workspace), scope_(scope) {
  labelTicks(plot()->yAxis, Text::milliseconds);
  plot()->yAxis2->setRange(0, 1);
  addGraphs();
  setByTime(false);
  keepCurrent(this, [this] {
    styleGraphs();
    showTrials();
  });

  connect(&workspace_, &Workspace::refocused, this, &ConvergencePlot::restart);
  connect(&workspace_, &Workspace::changed, this, &ConvergencePlot::showTrials);
  connect(&workspace_, &Workspace::selectionChanged, this, &ConvergencePlot::showSelection);
  if (scope_ == Scope::SelectedKernel) {
    connect(&workspace_, &Workspace::kernelSelected, this, &ConvergencePlot::restart);
  }
}

void ConvergencePlot::setByTime(bool byTime) {
  byTime_ = byTime;
  setAxisLabel(plot()->xAxis, LIVE(byTime ? tr("Seconds") : tr("Trial")));
  labelTicks(plot()->xAxis, byTime ? Text::number : wholeTick);
  restart();
}

void ConvergencePlot::addGraphs() {
  plot()->setAutoAddPlottableToLegend(false);
  for (const std::optional<Family> family : std::initializer_list<std::optional<Family>>{
           Family::Contraction, Family::Attention, Family::RowReduce, Family::Map, std::nullopt}) {
    dots_[family] = addMarks(plot()->yAxis);
  }
  for (QCPGraph** marks : {&slower_, &failed_}) *marks = addMarks(plot()->yAxis2);
  for (QCPGraph** line : {&default_, &library_, &roofline_, &baseline_, &best_}) *line = plot()->addGraph();
  for (QCPGraph** marks : {&kept_, &selected_}) *marks = addMarks(plot()->yAxis);
  best_->setLineStyle(QCPGraph::lsStepLeft);
  // The kernel's plot lies under the model's, so its legend holds only its own reference lines.
  if (scope_ == Scope::SelectedKernel) return;
  for (QCPGraph* graph : {best_, default_, kept_, slower_, failed_}) graph->addToLegend();
}

void ConvergencePlot::styleGraphs() {
  for (const auto& [family, dots] : dots_)
    dots->setScatterStyle({QCPScatterStyle::ssDisc, mixed(colorOf(family), baseColor(), 0.75F), 3.5});
  slower_->setName(tr("Slower"));
  slower_->setScatterStyle({QCPScatterStyle::ssTriangle, dimColor(), 5});
  failed_->setName(tr("Failed"));
  failed_->setScatterStyle({QCPScatterStyle::ssCross, QPen(failureColor(), 1.5), Qt::NoBrush, 7});
  default_->setName(tr("Default"));
  default_->setPen(QPen(dimColor(), 1, Qt::DashLine));
  library_->setPen(QPen(libraryColor(), 1.5, Qt::DashDotLine));
  roofline_->setPen(QPen(textColor(), 1.5, Qt::DotLine));
  baseline_->setPen(QPen(colorOfSeries(4), 1.5, Qt::DashLine));
  best_->setName(tr("Best"));
  best_->setPen(QPen(textColor(), 1.5));
  kept_->setName(tr("Kept"));
  kept_->setScatterStyle({QCPScatterStyle::ssDiamond, QPen(textColor(), 1.5), QBrush(baseColor()), 10});
  selected_->setScatterStyle({QCPScatterStyle::ssCircle, QPen(textColor(), 2), Qt::NoBrush, 12});
}

void ConvergencePlot::restart() {
  const std::optional<int> kernel = scope_ == Scope::Model ? std::nullopt : workspace_.selectedKernel();
  convergence_ = Convergence(kernel);
  setTitle(kernel ? toQString(workspace_.snapshot().kernels[*kernel].kernel.name)
                  : LIVE(tr("Model: the sum of its kernels")));
  clearGraphs();
  showTrials();
  follow();
}

void ConvergencePlot::showTrials() {
  convergence_.extend(workspace_.snapshot().trials, workspace_.snapshot().kernels);
  // The default decides which trials are off the scale.
  const std::optional<double> defaultMs = storedMs(&KernelResult::defaultMs);
  if (std::exchange(defaultMs_, defaultMs) != defaultMs) clearGraphs();

  if (lastFall_) best_->data()->removeAfter(lastFall_->x());
  for (; drawn_ < convergence_.marks().size(); ++drawn_) draw(drawn_);
  if (lastFall_) best_->addData(end(), lastFall_->y());
  if (defaultMs_) drawLevel(default_, *defaultMs_);
  showReferences();
  kept_->data()->clear();
  if (const std::optional<double> ms = keptMs()) {
    kept_->addData(end(), *ms);
    cover(*ms);
  }
  showSelection();
}

void ConvergencePlot::showSelection() {
  selected_->data()->clear();
  const std::vector<Convergence::Mark>& marks = convergence_.marks();
  if (const auto* trial = std::get_if<Trial>(&workspace_.detail())) {
    const auto idOf = [this](const Convergence::Mark& mark) { return workspace_.snapshot().trials[mark.trial].id; };
    const auto mark = std::ranges::lower_bound(marks, trial->id, {}, idOf);
    if (const QCPGraph* graph = mark != marks.end() && idOf(*mark) == trial->id ? graphOf(*mark) : nullptr) {
      selected_->setValueAxis(graph->valueAxis());
      selected_->addData(placeOf(mark - marks.begin()), valueOf(*mark, graph));
    }
  }
  redraw();
}

double ConvergencePlot::placeOf(size_t mark) const {
  return byTime_ ? workspace_.snapshot().trials[convergence_.marks()[mark].trial].seconds : mark + 1.0;
}

double ConvergencePlot::end() const {
  const size_t count = convergence_.marks().size();
  return !byTime_ ? count + 1.0 : count > 0 ? 1.005 * placeOf(count - 1) : 1;
}

void ConvergencePlot::showReferences() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = convergence_.kernel();
  ReferenceTimes times;
  QString library;
  if (const std::optional<References>& references = snapshot.references) {
    times = kernel ? references->kernels.at(*kernel) : wholeModelTimes(*references, snapshot.kernels);
    library = toQString(references->library).section(' ', 0, 0);  // Without its version.
  }
  for (QCPGraph* line : {library_, roofline_, baseline_}) line->removeFromLegend();
  drawReference(library_, library, times.libraryMs);
  drawReference(roofline_, tr("Roofline"), times.rooflineMs);
  const std::optional<double> referenceMs = kernel ? snapshot.referenceOf(*kernel).ms : snapshot.referenceMs(true);
  drawReference(baseline_, tr("Baseline"), snapshot.baseline ? referenceMs : std::nullopt);
}

void ConvergencePlot::drawReference(QCPGraph* line, const QString& name, std::optional<double> ms) {
  line->data()->clear();
  if (!ms) return;
  drawLevel(line, *ms);
  line->setName(tr("%1 %2").arg(name, Text::milliseconds(ms)));
  line->addToLegend();
}

void ConvergencePlot::drawLevel(QCPGraph* line, double ms) { line->setData({0.0, end()}, {ms, ms}, true); }

QStringList ConvergencePlot::referenceLabels() const {
  QStringList labels;
  for (const QCPGraph* line : {library_, roofline_, baseline_}) {
    if (plot()->legend->hasItemWithPlottable(line)) labels << line->name();
  }
  return labels;
}

void ConvergencePlot::clearGraphs() {
  for (int graph = 0; graph < plot()->graphCount(); ++graph) plot()->graph(graph)->data()->clear();
  drawn_ = 0;
  lastFall_.reset();
  lowestMs_.reset();
  highestMs_.reset();
}

void ConvergencePlot::cover(double ms) {
  lowestMs_ = std::min(ms, lowestMs_.value_or(ms));
  highestMs_ = std::max(ms, highestMs_.value_or(ms));
}

void ConvergencePlot::draw(size_t index) {
  const Convergence::Mark& mark = convergence_.marks()[index];
  if (QCPGraph* graph = graphOf(mark)) {
    graph->addData(placeOf(index), valueOf(mark, graph));
    if (graph->valueAxis() == plot()->yAxis) cover(*mark.ms);
  }
  if (mark.bestMs && (!lastFall_ || *mark.bestMs != lastFall_->y())) {
    lastFall_ = {placeOf(index), *mark.bestMs};
    best_->addData(lastFall_->x(), lastFall_->y());
    cover(*mark.bestMs);
  }
}

void ConvergencePlot::fit() {
  plot()->xAxis->setRange(0, std::max(byTime_ ? 1e-3 : 10.0, 1.03 * end()));
  plot()->yAxis->setTickLabels(lowestMs_.has_value());
  if (!lowestMs_) return;
  const double usualMs = defaultMs_.value_or(*lowestMs_);
  QCPRange range(*lowestMs_, *highestMs_);
  for (const QCPGraph* line : {default_, library_, roofline_, baseline_}) {
    if (line->data()->isEmpty()) continue;
    const double ms = line->dataMainValue(0);
    if (ms >= usualMs / kReferenceReach && ms <= usualMs * kReferenceReach) range.expand(ms);
  }
  // Narrower than this, ticks of three digits would all read the same.
  const double span = std::max(range.size(), 0.1 * range.lower);
  plot()->yAxis->setRange(range.lower - 0.1 * span, range.lower + 1.12 * span);
}

std::optional<double> ConvergencePlot::storedMs(std::optional<double> KernelResult::* time) const {
  const std::vector<KernelResult>& kernels = workspace_.snapshot().kernels;
  const std::optional<int> kernel = convergence_.kernel();
  return kernel ? kernels[*kernel].*time : modelTime(kernels, time);
}

std::optional<double> ConvergencePlot::keptMs() const {
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  return run && (run->confirmation || run->status == RunStatus::Done) ? storedMs(&KernelResult::bestMs) : std::nullopt;
}

QCPGraph* ConvergencePlot::graphOf(const Convergence::Mark& mark) const {
  if (mark.failed) return failed_;
  if (!mark.ms) return nullptr;
  const double ceiling = scope_ == Scope::Model ? kModelCeiling : kKernelCeiling;
  if (defaultMs_ && *mark.ms > *defaultMs_ * ceiling) return slower_;
  const auto dots = dots_.find(workspace_.snapshot().kernels[mark.kernel].kernel.family);
  return dots == dots_.end() ? nullptr : dots->second;
}

std::optional<QPointF> ConvergencePlot::positionOf(size_t mark) const {
  const QCPGraph* graph = graphOf(convergence_.marks()[mark]);
  if (!graph) return std::nullopt;
  return graph->coordsToPixels(placeOf(mark), valueOf(convergence_.marks()[mark], graph));
}

const Convergence::Mark* ConvergencePlot::markAt(QPointF position) const {
  const std::vector<Convergence::Mark>& marks = convergence_.marks();
  const Convergence::Mark* nearest = nullptr;
  double nearestPx = kTrialPickRadiusPx;
  for (size_t index = 0; index < marks.size(); ++index) {
    const std::optional<QPointF> drawn = positionOf(index);
    const double distancePx = drawn ? QLineF(position, *drawn).length() : INFINITY;
    if (distancePx < nearestPx) {
      nearestPx = distancePx;
      nearest = &marks[index];
    }
  }
  return nearest;
}

QString ConvergencePlot::describe(const Convergence::Mark& mark) const {
  const Trial& trial = workspace_.snapshot().trials[mark.trial];
  const QString kernel = toQString(workspace_.snapshot().kernels[trial.kernel].kernel.name);
  const auto* failure = std::get_if<Failed>(&trial.outcome);
  QStringList lines{tr("Trial %1 of %2").arg(Text::count(trial.number + 1), kernel),
                    failure ? Text::of(*failure) : Text::milliseconds(msOf(trial.outcome)),
                    tr("Move: %1").arg(Text::move(trial.reason.move) + ' ' + toQString(trial.reason.detail))};
  for (const auto& [knob, value] : trial.schedule) {
    lines << tr("%1 = %2").arg(toQString(knob), Text::of(value));
  }
  return lines.join('\n');
}

QString ConvergencePlot::describeAt(QPointF position) const {
  const Convergence::Mark* mark = markAt(position);
  return mark ? describe(*mark) : QString();
}

void ConvergencePlot::clickAt(QPointF position) {
  if (const Convergence::Mark* mark = markAt(position))
    workspace_.select(mark->kernel, workspace_.snapshot().trials[mark->trial]);
}

}  // namespace temper::gui
