#include "app/gui/views/schedule/schedule_view.h"

#include <QBoxLayout>
#include <QTabWidget>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/schedule/code_page.h"
#include "app/gui/views/schedule/knob_panel.h"
#include "app/gui/views/schedule/sweep_page.h"
#include "app/gui/views/schedule/tiles_page.h"

namespace temper::gui {
namespace {

/// In the order of both lists of schedules.
enum Entry { NoEntry, DefaultEntry, BestEntry, PinnedEntry, CopyEntry };

constexpr int kThreadsRole = Qt::UserRole + 1;

}  // namespace

ScheduleView::ScheduleView(Workspace& workspace, ScheduleEditor& editor, const ChoicesBar& choices)
    : workspace_(workspace), editor_(editor), choices_(choices) {
  target_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  target_->setMinimumContentsLength(14);
  for (const TargetInfo& target : knownTargets()) {
    if (target.tunable && (target.available || target.described))
      chooseTarget(target.name, std::max(target.threads, target.cores));
  }
  for (const TargetName& name : architectureTargets()) chooseTarget(name, 0);
  chooseTargetOfFocus();
  verdict_->setObjectName("verdict");
  rivalVerdict_->setObjectName("rivalVerdict");
  for (QLabel* label : {verdict_, rivalVerdict_}) {
    label->setAlignment(Qt::AlignTop);
    label->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
  }

  QTabWidget* pages = tabWidget("schedulePages", tr("Sides of the schedule"));
  pages->addTab(new TilesPage(editor_), tr("Tiles"));
  pages->addTab(new CodePage(editor_), tr("Code"));
  pages->addTab(new SweepPage(editor_), tr("Sweep"));
  body_->setLayout(row({new KnobPanel(editor_), pages}));
  body_->layout()->setContentsMargins({});
  QBoxLayout* verdicts = row({verdict_, rivalVerdict_});
  for (const int index : {0, 1}) verdicts->setStretch(index, 1);
  QBoxLayout* layout = pageLayout(content());
  layout->addLayout(makeButtons());
  layout->addLayout(verdicts);
  layout->addWidget(body_, 1);
  layout->addStretch();

  connect(&workspace_, &Workspace::refocused, this, &ScheduleView::chooseTargetOfFocus);
  connect(&choices_, &ChoicesBar::targetChanged, this, [this] {
    chooseTarget(choices_.choices().target, choices_.choices().threads);
    aim();
  });
  connect(target_, &QComboBox::activated, this, &ScheduleView::aim);
  connect(&editor_, &ScheduleEditor::aimed, this, [this] { rival_->setCurrentIndex(NoEntry); });
  connect(&editor_, &ScheduleEditor::changed, this, &ScheduleView::showEditor);
  workspace_.follow(this, [this] { aim(); });
}

QLayout* ScheduleView::makeButtons() {
  undo_->setShortcut(QKeySequence::Undo);
  redo_->setShortcut(QKeySequence::Redo);
  pin_ = pushButton("pin", tr("Pin"), [this] {
    editor_.subject()->pinned == editor_.draft().schedule ? editor_.unpin() : editor_.pin();
  });
  pin_->setToolTip(tr("The model runs with a pinned schedule, whatever a search finds"));
  search_ = pushButton("searchFrom", tr("Search from Here"), [this] { editor_.search(choices_.choices().settings); });
  search_->setToolTip(tr("Tune this kernel alone, with the toolbar's strategy and budget"));
  connect(load_, &QComboBox::activated, this, [this](int entry) {
    load_->setCurrentIndex(NoEntry);
    if (const std::optional<Schedule> schedule = scheduleNamed(entry)) editor_.change(*schedule);
  });
  connect(rival_, &QComboBox::activated, this, [this](int entry) { editor_.setRival(scheduleNamed(entry)); });
  return row({target_, load_, rival_, nullptr, undo_, redo_, pin_, search_});
}

void ScheduleView::chooseTarget(const TargetName& name, int threads) {
  const QString width = threads == 0  ? QString()
                        : isNpu(name) ? tr("%Ln core(s)", nullptr, threads)
                                      : Text::threads(threads);
  int index = 0;
  while (index < target_->count() &&
         (target_->itemData(index) != toQString(name.text()) || target_->itemData(index, kThreadsRole) != threads))
    ++index;
  if (index == target_->count()) {
    target_->addItem(width.isEmpty() ? Text::target(name) : tr("%1, %2").arg(Text::target(name), width),
                     toQString(name.text()));
    target_->setItemData(index, threads, kThreadsRole);
  }
  target_->setCurrentIndex(index);
}

void ScheduleView::keepTarget() {
  if (const std::optional<ScheduleEditor::Aim>& aim = editor_.currentAim()) chooseTarget(aim->target, aim->threads);
}

void ScheduleView::chooseTargetOfFocus() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.run || snapshot.model->recorded())
    return chooseTarget(choices_.choices().target, choices_.choices().threads);
  const Machine& machine = snapshot.run->machine;
  const auto here = [&](const TargetInfo& target) { return target.description == descriptionOf(machine.device); };
  // A GPU that is neither here nor behind a worker is shown by its architecture.
  const bool away =
      machine.device.threads == 0 && std::ranges::none_of(knownTargets(), here) && Preferences::workers().isEmpty();
  chooseTarget(away ? TargetName(Backend::Cuda, machine.device.isa) : machine.target, machine.device.threads);
}

void ScheduleView::aim() {
  if (!isVisible()) return;
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!kernel) return setHint(tr("Open a model, to turn the knobs of its kernels."));
  if (snapshot.model->recorded())
    return setHint(tr("A recorded space has only times, and no code. The Classroom can show it."));
  setHint({});
  const auto* trial = std::get_if<Trial>(&workspace_.detail());
  editor_.aim({*kernel, target_->currentData().toString().toStdString(), target_->currentData(kThreadsRole).toInt()},
              trial ? std::optional(trial->schedule) : std::nullopt);
  showEditor();
}

std::optional<Schedule> ScheduleView::scheduleNamed(int entry) const {
  const jobs::TunableKernel& subject = *editor_.subject();
  switch (entry) {
    case DefaultEntry: return subject.space.defaults;
    case BestEntry: return subject.best.value_or(subject.space.defaults);
    case PinnedEntry: return subject.chosen();
    case CopyEntry: return editor_.draft().schedule;
    default: return std::nullopt;
  }
}

void ScheduleView::showEditor() {
  using enum ScheduleEditor::Activity;
  // The selection may have moved on during a pin.
  if (std::exchange(pinning_, editor_.activity() == Pinning) && !pinning_) aim();
  const jobs::TunableKernel* subject = editor_.subject();
  const bool free = subject && editor_.activity() != Pinning;
  const bool legal = subject && !editor_.draft().whyIllegal;
  const bool pinned = subject && subject->pinned == editor_.draft().schedule;
  body_->setVisible(subject != nullptr);
  for (QComboBox* box : {load_, rival_}) {
    box->setEnabled(free);
    box->setItemData(PinnedEntry, subject && subject->pinned ? QVariant() : QVariant(0),
                     Qt::UserRole - 1);  // Its flags.
  }
  undo_->setEnabled(free && editor_.canUndo());
  redo_->setEnabled(free && editor_.canRedo());
  pin_->setText(pinned ? tr("Unpin") : tr("Pin"));
  pin_->setEnabled(free && legal && (pinned || (editor_.canMeasure() && editor_.trouble().isEmpty())));
  search_->setEnabled(free && legal && editor_.trouble().isEmpty());

  rivalVerdict_->setVisible(subject && editor_.rival());
  if (subject && editor_.rival()) rivalVerdict_->setText(verdictOn(*editor_.rival()));
  verdict_->setText(subject                       ? verdictOn(editor_.draft())
                    : editor_.trouble().isEmpty() ? tr("Loading the kernel…")
                                                  : editor_.trouble());
  const bool bad = subject && (!legal || (editor_.draft().verdict && !msOf(editor_.draft().verdict->outcome)));
  setTextColor(verdict_, bad ? failureColor() : palette().text().color());
}

QString ScheduleView::titleOf(const Schedule& schedule) const {
  const jobs::TunableKernel& subject = *editor_.subject();
  return schedule == subject.pinned           ? tr("Pinned")
         : schedule == subject.best           ? tr("The search's best")
         : schedule == subject.space.defaults ? tr("The default")
                                              : tr("Changed");
}

QString ScheduleView::verdictOn(const Sheet& sheet) const {
  using enum ScheduleEditor::Activity;
  const jobs::TunableKernel& subject = *editor_.subject();
  const QString heading = Text::joined({&sheet == &editor_.draft() ? toQString(subject.planned.name) : QString(),
                                        titleOf(sheet.schedule)}) +
                          '\n';
  if (sheet.whyIllegal) return heading + tr("Illegal: %1.").arg(toQString(*sheet.whyIllegal));
  if (editor_.activity() == Pinning) return heading + tr("Checking it…");
  if (!sheet.verdict) {
    return heading + (editor_.activity() == Measuring ? tr("Measuring…")
                      : editor_.activity() == Waiting ? tr("It is measured once the job in hand has ended.")
                      : editor_.trouble().isEmpty()
                          ? tr("Turn a knob, and the schedule is measured and kept as a trial.")
                          : editor_.trouble());
  }
  const auto& [outcome, defaultMs, bestMs, run, bestIsPinned] = *sheet.verdict;
  if (const auto* failure = std::get_if<Failed>(&outcome)) return heading + Text::of(*failure);
  const std::optional<double> ms = msOf(outcome);
  return heading +
         Text::joined(
             {(subject.device.timing == Timing::Simulated ? tr("%1, simulated") : tr("%1, checked"))
                  .arg(Text::milliseconds(ms)),
              bestMs != defaultMs
                  ? (bestIsPinned ? tr("%1 from the pinned") : tr("%1 from the best")).arg(Text::change(bestMs, ms))
                  : QString(),
              tr("%1 from the default").arg(Text::change(defaultMs, ms)),
              editor_.rival() || !withId(workspace_.snapshot().catalog.runs, run) ? QString()
                                                                                  : tr("kept in run %1").arg(run)});
}

}  // namespace temper::gui
