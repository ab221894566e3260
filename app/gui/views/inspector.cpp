#include "app/gui/views/inspector.h"

#include <QRegularExpression>

#include "app/gui/models/snapshot_tables.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/findings_list.h"

namespace temper::gui {
namespace {

constexpr int kLongestShownName = 300;

/// Zero-width spaces let a long name wrap.
QString wrappable(const std::string& name) {
  return toQString(name).left(kLongestShownName).replace(QRegularExpression("([_/.])"), QStringLiteral("\\1\u200b"));
}

}  // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(workspace) {
  name_->setObjectName("kernelName");
  detail_->setObjectName("detail");
  setStrongFont(name_);
  for (QLabel* label : {name_, detail_}) setTextColor(label, TextColor::Normal);
  knobs_->setSelectionMode(QAbstractItemView::NoSelection);
  knobs_->setSortingEnabled(false);
  facts_->setVerticalSpacing(4);

  auto* summary = new QVBoxLayout;
  summary->setContentsMargins(10, 10, 10, 6);
  summary->setSpacing(8);
  summary->addWidget(name_);
  summary->addWidget(detail_);
  summary->addLayout(facts_);
  summary->addWidget(note_);
  summary->addWidget(new FindingsList(workspace_, FindingsList::Scope::SelectedKernel));

  auto* layout = new QVBoxLayout(content());
  layout->setContentsMargins({});
  layout->addLayout(summary);
  layout->addWidget(knobs_, 1);
  layout->addStretch();
  workspace_.follow(this, [this] { showSelection(); });
}

void Inspector::showSelection() {
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!kernel) return setHint(tr("Open a model to inspect its kernels."));
  setHint({});
  const Snapshot& snapshot = workspace_.snapshot();
  const KernelResult& result = snapshot.kernels[*kernel];
  const auto* trial = std::get_if<Trial>(&workspace_.detail());
  const auto* box = std::get_if<temper::Box>(&workspace_.detail());
  const auto* event = std::get_if<TraceEvent>(&workspace_.detail());
  const bool ofKernel = !box || box->step;

  name_->setText(wrappable(ofKernel ? result.kernel.name : box->op.empty() ? box->name : box->op));
  detail_->setText(trial                     ? tr("Trial %1").arg(Text::count(trial->number + 1))
                   : event                   ? wrappable(snapshot.topology->steps.at(event->step).origin)
                   : box && !box->op.empty() ? wrappable(box->name)
                                             : QString());
  Facts facts = trial ? factsOf(*trial) : box ? factsOf(*box) : event ? factsOf(*event) : Facts();
  if (ofKernel && !trial) std::ranges::copy(factsOf(*kernel), std::back_inserter(facts));
  showFacts(facts);

  const auto* failure = trial ? std::get_if<Failed>(&trial->outcome) : nullptr;
  note_->setText(failure    ? Text::of(*failure)
                 : trial    ? toQString(trial->reason.detail)
                 : ofKernel ? noteOn(result)
                 : box->kind == temper::Box::Kind::Operator
                     ? tr("It needs no kernel: it is folded into the indexing of its neighbours.")
                     : QString());
  for (QLabel* label : {detail_, note_}) label->setHidden(label->text().isEmpty());

  std::vector<TitledSchedule> schedules{trial
                                            ? TitledSchedule{tr("Trial"), trial->schedule}
                                            : TitledSchedule{tr("Best"), result.bestMs ? result.schedule : Schedule()}};
  // Layers have long names, which leave room for only one plan.
  if (Schedule reference = snapshot.referenceOf(*kernel).schedule; !reference.empty() && !snapshot.model->planSpace) {
    schedules.push_back({snapshot.baseline ? tr("Baseline") : tr("Default"), std::move(reference)});
  }

  knobs_->setGrid(SnapshotTables::schedules(
      schedules, 1, [&](const std::string& knob) { return snapshot.helpOn(result.kernel, knob); }));
  knobs_->setHidden(!ofKernel || knobs_->model()->rowCount() == 0);
}

Inspector::Facts Inspector::factsOf(int index) const {
  const Snapshot& snapshot = workspace_.snapshot();
  const KernelResult& result = snapshot.kernels[index];
  const KernelRecord& kernel = result.kernel;
  if (snapshot.model->designSpace()) {
    const auto best = std::ranges::find(snapshot.trials, result.schedule, &Trial::schedule);
    return result.bestMs && best != snapshot.trials.end() ? factsOf(*best) : Facts();
  }
  Facts facts{{tr("Family"), Text::of(kernel.family)}, {tr("Calls"), Text::count(kernel.count)}};
  if (kernel.family)
    facts.insert(facts.end(), {{tr("FLOPs"), Text::flops(kernel.flops)}, {tr("Bytes"), Text::bytes(kernel.bytes)}});
  if (!snapshot.run) return facts;
  const std::optional<double> referenceMs = snapshot.referenceOf(index).ms;
  const std::optional<Speedup> speedup = snapshot.kernelSpeedup(index);
  facts.insert(facts.end(), {{snapshot.baseline ? tr("Baseline") : tr("Default"), Text::milliseconds(referenceMs)},
                             {tr("Best"), Text::milliseconds(result.bestMs)},
                             {tr("Speed-up"), Text::speedup(speedup)}});
  if (speedup && speedup->interval) facts.emplace_back(tr("95% interval"), Text::interval(speedup));
  if (kernel.family) facts.emplace_back(tr("Throughput"), Text::flopRate(kernel.flops, result.bestMs));
  if (const auto floorMs = snapshot.references ? snapshot.references->kernels.at(index).rooflineMs : std::nullopt;
      floorMs && result.bestMs > 0) {
    facts.emplace_back(tr("Share of roofline"), Text::percent(*floorMs / *result.bestMs));
  }
  facts.emplace_back(tr("Trials"), result.failed > 0
                                       ? tr("%1, %2 failed").arg(Text::count(result.trials), Text::count(result.failed))
                                       : Text::count(result.trials));
  return facts;
}

Inspector::Facts Inspector::factsOf(const Trial& trial) const {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<double> ms = msOf(trial.outcome);
  Facts facts{{tr("Time"), Text::milliseconds(ms)},
              {snapshot.baseline ? tr("From the baseline") : tr("From the default"),
               Text::change(snapshot.referenceOf(trial.kernel).ms, ms)},
              {tr("From the best"), Text::change(snapshot.kernels[trial.kernel].bestMs, ms)},
              {tr("Time into run"), Text::milliseconds(1e3 * trial.seconds)},
              {tr("Move"), Text::move(trial.reason.move)}};
  if (const auto* timed = std::get_if<Timed>(&trial.outcome)) {
    for (const auto& [name, value] : timed->figures) {
      if (name != kLatencyFigure) facts.emplace_back(Text::figureName(name), Text::figure(name, value));
    }
  }
  if (trial.reason.parent) facts.emplace_back(tr("Parent trial"), Text::count(*trial.reason.parent + 1));
  if (const auto* timed = std::get_if<Timed>(&trial.outcome); timed && !timed->samplesMs.empty())
    facts.emplace_back(tr("Samples"), Text::count(std::ssize(timed->samplesMs)));
  return facts;
}

Inspector::Facts Inspector::factsOf(const temper::Box& box) const {
  Facts facts{{tr("Shape"), toQString(box.type)}};
  if (box.kind != temper::Box::Kind::Operator)
    facts.emplace_back(tr("Port"), box.kind == temper::Box::Kind::Input ? tr("input") : tr("output"));
  if (!box.step) return facts;
  const Snapshot& snapshot = workspace_.snapshot();
  if (box.op != snapshot.kernels[*workspace_.selectedKernel()].kernel.name)
    facts.emplace_back(tr("Operator"), toQString(box.op));
  facts.emplace_back(tr("Step"), Text::count(*box.step + 1));
  if (const PlanKnob* layer = snapshot.layerOf(box)) {
    const Schedule& best = snapshot.kernels.front().schedule;
    facts.emplace_back(tr("Loss at 1% of noise"), Text::number(layer->sensitivity.value_or(0)));
    if (best.contains(layer->name)) facts.emplace_back(tr("Best format"), Text::of(best.at(layer->name)));
  }
  return facts;
}

Inspector::Facts Inspector::factsOf(const TraceEvent& event) const {
  return {{tr("Step"), Text::count(event.step + 1)},
          {tr("Start"), Text::milliseconds(event.startNs / 1e6)},
          {tr("Duration"), Text::milliseconds((event.endNs - event.startNs) / 1e6)}};
}

QString Inspector::noteOn(const KernelResult& result) const {
  if (result.kernel.family == Family::Fallback) {
    return tr("No code is generated for this operator. It runs on the reference interpreter, untuned.");
  }
  if (workspace_.snapshot().pinned.contains(result.kernel.name))
    return tr("It is pinned: the model runs with the pinned schedule, whatever a search finds.");
  return workspace_.snapshot().run ? Text::kernelNote(result.note)
                                   : tr("Press Tune, or choose a run, to see its best schedule.");
}

void Inspector::showFacts(const Facts& facts) {
  while (facts_->rowCount() > std::ssize(facts)) facts_->removeRow(facts_->rowCount() - 1);
  while (facts_->rowCount() < std::ssize(facts)) {
    auto* value = new LineLabel;
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    facts_->addRow(dimLabel(), value);
  }
  for (int row = 0; const auto& [caption, value] : facts) {
    static_cast<QLabel*>(facts_->itemAt(row, QFormLayout::LabelRole)->widget())->setText(caption);
    static_cast<QLabel*>(facts_->itemAt(row++, QFormLayout::FieldRole)->widget())->setText(value);
  }
}

}  // namespace temper::gui
