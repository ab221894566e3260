#include "app/gui/views/schedule/schedule_view.h"

#include <QBoxLayout>
#include <QTabWidget>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/findings_list.h"
#include "app/gui/views/schedule/code_page.h"
#include "app/gui/views/schedule/knob_panel.h"
#include "app/gui/views/schedule/knob_sweep_page.h"
#include "app/gui/views/schedule/tiles_page.h"
#include "app/jobs/findings/schedule_faults.h"

namespace temper::gui {
namespace {

/// In the order of both lists of schedules.
enum Entry { NoEntry, DefaultEntry, BestEntry, PinnedEntry, CopyEntry };

constexpr int kThreadsRole = Qt::UserRole + 1;

}  // namespace

ScheduleView::ScheduleView(Workspace& workspace, ScheduleEditor& editor, const TuningOptionsBar& choices)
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
  comparedVerdict_->setObjectName("comparedVerdict");
  for (QLabel* label : {verdict_, comparedVerdict_}) {
    label->setAlignment(Qt::AlignTop);
    label->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
  }

  QTabWidget* pages = tabWidget("schedulePages", LIVE(tr("Views of the schedule")));
  addTab(pages, new TilesPage(editor_), LIVE(tr("Tiles")));
  addTab(pages, new CodePage(editor_), LIVE(tr("Code")));
  addTab(pages, new KnobSweepPage(editor_), LIVE(tr("Sweep")));
  body_->setLayout(row({new KnobPanel(editor_), pages}));
  body_->layout()->setContentsMargins({});
  QBoxLayout* verdicts = row({verdict_, comparedVerdict_});
  for (const int index : {0, 1}) verdicts->setStretch(index, 1);
  QBoxLayout* layout = pageLayout(content());
  layout->addLayout(makeButtons());
  layout->addLayout(verdicts);
  why_->setObjectName("whySlower");
  setTextColor(why_, TextColor::Normal);
  layout->addWidget(why_);
  layout->addWidget(body_, 1);
  layout->addStretch();

  connect(&workspace_, &Workspace::refocused, this, &ScheduleView::chooseTargetOfFocus);
  connect(&choices_, &TuningOptionsBar::targetChanged, this, [this] {
    chooseTarget(choices_.choices().target, choices_.choices().threads);
    openSelectedKernel();
  });
  connect(target_, &QComboBox::activated, this, &ScheduleView::openSelectedKernel);
  connect(&editor_, &ScheduleEditor::kernelOpened, this, [this] { compared_->setCurrentIndex(NoEntry); });
  connect(&editor_, &ScheduleEditor::changed, this, &ScheduleView::showEditor);
  keepCurrent(this, [this] { showEditor(); });
  workspace_.follow(this, [this] { openSelectedKernel(); });
}

QLayout* ScheduleView::makeButtons() {
  undo_->setShortcut(QKeySequence::Undo);
  redo_->setShortcut(QKeySequence::Redo);
  pin_ = pushButton(
      "pin", {}, [this] { editor_.tunable()->pinned == editor_.draft().schedule ? editor_.unpin() : editor_.pin(); });
  bindText(pin_, &QWidget::setToolTip, LIVE(tr("The model runs with a pinned schedule, whatever a search finds")));
  search_ =
      pushButton("searchFrom", LIVE(tr("Search from Here")), [this] { editor_.search(choices_.choices().settings); });
  bindText(search_, &QWidget::setToolTip, LIVE(tr("Tune this kernel alone, with the toolbar's strategy and budget")));
  connect(load_, &QComboBox::activated, this, [this](int entry) {
    load_->setCurrentIndex(NoEntry);
    if (const std::optional<Schedule> schedule = scheduleNamed(entry)) editor_.change(*schedule);
  });
  connect(compared_, &QComboBox::activated, this, [this](int entry) { editor_.setCompared(scheduleNamed(entry)); });
  return row({target_, load_, compared_, nullptr, undo_, redo_, pin_, search_});
}

void ScheduleView::chooseTarget(const TargetName& name, int threads) {
  const LiveText label([name, threads] {
    if (threads == 0) return Text::target(name);
    return tr("%1, %2").arg(Text::target(name),
                            isNpu(name) ? tr("%Ln core(s)", nullptr, threads) : Text::threads(threads));
  });
  int index = 0;
  while (index < target_->count() &&
         (toTargetName(target_->itemData(index)) != name || target_->itemData(index, kThreadsRole) != threads))
    ++index;
  if (index == target_->count()) {
    addItem(target_, label, toQString(name.text()));
    target_->setItemData(index, threads, kThreadsRole);
  }
  target_->setCurrentIndex(index);
}

void ScheduleView::chooseTargetOfFocus() {
  const Snapshot& snapshot = workspace_.snapshot();
  if ((!snapshot.run && snapshot.focus.value_or(Focus()).kind != Focus::Kind::Profile) || !snapshot.model->hasCode())
    return chooseTarget(choices_.choices().target, choices_.choices().threads);
  const Machine& machine = snapshot.run ? snapshot.run->machine : snapshot.profile->record.machine;
  const auto here = [&](const TargetInfo& target) { return target.description == descriptionOf(machine.device); };
  // A GPU that is neither here nor behind a worker is shown by its architecture.
  const bool away =
      machine.device.threads == 0 && std::ranges::none_of(knownTargets(), here) && Preferences::workers().isEmpty();
  chooseTarget(away ? TargetName(Backend::Cuda, machine.device.isa) : machine.target, machine.device.threads);
}

void ScheduleView::openSelectedKernel() {
  if (!isVisible()) return;
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!kernel) return setHint(tr("Open a model to edit the schedules of its kernels."));
  if (snapshot.model->designSpace()) return setHint(tr("Save a design as an NPU, to see its schedules."));
  if (snapshot.model->userKernel()) return setHint(Text::userKernel());
  if (snapshot.model->recorded())
    return setHint(tr("A recorded space has only times, and no code. The Classroom can show it."));
  if (snapshot.model->planSpace)
    return setHint(
        tr("A search of plans has no kernels of its own. Each plan that was chosen is in the project's list."));
  setHint({});
  const auto* trial = std::get_if<Trial>(&workspace_.detail());
  editor_.openKernel({*kernel, toTargetName(target_->currentData()), target_->currentData(kThreadsRole).toInt()},
                     trial ? std::optional(trial->schedule) : std::nullopt);
  showEditor();
}

std::optional<Schedule> ScheduleView::scheduleNamed(int entry) const {
  const jobs::TunableKernel& tunable = *editor_.tunable();
  switch (entry) {
    case DefaultEntry: return tunable.space.defaults;
    case BestEntry: return tunable.best.value_or(tunable.space.defaults);
    case PinnedEntry: return tunable.chosen();
    case CopyEntry: return editor_.draft().schedule;
    default: return std::nullopt;
  }
}

void ScheduleView::showEditor() {
  using enum ScheduleEditor::Activity;
  // The selection may have moved on during a pin.
  if (std::exchange(pinning_, editor_.activity() == Pinning) && !pinning_) openSelectedKernel();
  const jobs::TunableKernel* tunable = editor_.tunable();
  const bool free = tunable && editor_.activity() != Pinning;
  const bool legal = tunable && !editor_.draft().whyIllegal;
  const bool pinned = tunable && tunable->pinned == editor_.draft().schedule;
  body_->setVisible(tunable != nullptr);
  for (QComboBox* box : {load_, compared_}) {
    box->setEnabled(free);
    box->setItemData(PinnedEntry, tunable && tunable->pinned ? QVariant() : QVariant(0),
                     Qt::UserRole - 1);  // Its flags.
  }
  undo_->setEnabled(free && editor_.canUndo());
  redo_->setEnabled(free && editor_.canRedo());
  pin_->setText(pinned ? tr("Unpin") : tr("Pin"));
  pin_->setEnabled(free && legal && (pinned || (editor_.canMeasure() && editor_.problem().isEmpty())));
  search_->setEnabled(free && legal && editor_.problem().isEmpty());

  comparedVerdict_->setVisible(tunable && editor_.compared());
  if (tunable && editor_.compared()) comparedVerdict_->setText(verdictOn(*editor_.compared()));
  verdict_->setText(tunable                       ? verdictOn(editor_.draft())
                    : editor_.problem().isEmpty() ? tr("Loading the kernel…")
                                                  : editor_.problem());
  why_->setText(tunable && editor_.compared() ? whySlower() : QString());
  why_->setHidden(why_->text().isEmpty());
  const bool bad = tunable && (!legal || (editor_.draft().verdict && !msOf(editor_.draft().verdict->outcome)));
  setTextColor(verdict_, bad ? TextColor::Failure : TextColor::Normal);
}

QString ScheduleView::whySlower() const {
  // Two measured times that are closer than this may be noise.
  const double clearRatio = editor_.tunable()->device.timing == Timing::Simulated ? 1.001 : 1.05;
  const EditedSchedule& left = editor_.draft();
  const EditedSchedule& right = editor_.compared().value();
  const auto timeOf = [](const EditedSchedule& edited) {
    return edited.verdict ? msOf(edited.verdict->outcome) : std::nullopt;
  };
  if (!timeOf(left) || !timeOf(right) || !left.traversal || !right.traversal) return {};
  const bool leftIsSlower = timeOf(left) > timeOf(right);
  const auto& [slower, faster] = leftIsSlower ? std::tie(left, right) : std::tie(right, left);
  const double ratio = timeOf(slower).value_or(0) / timeOf(faster).value_or(1);
  if (ratio < clearRatio) return {};
  QStringList sentences{(leftIsSlower ? tr("The left one is %1 slower.") : tr("The right one is %1 slower."))
                            .arg(Text::percent(ratio - 1))};
  for (const jobs::Sentence& reason : jobs::whySlower(slower.traversal->loopNest(), faster.traversal->loopNest(),
                                                      bytesOf(editor_.tunable()->planned.kernel)))
    sentences << FindingsList::textOf(reason);
  return sentences.join(' ');
}

QString ScheduleView::titleOf(const Schedule& schedule) const {
  const jobs::TunableKernel& tunable = *editor_.tunable();
  return schedule == tunable.pinned           ? tr("Pinned")
         : schedule == tunable.best           ? tr("The search's best")
         : schedule == tunable.space.defaults ? tr("The default")
                                              : tr("Changed");
}

QString ScheduleView::verdictOn(const EditedSchedule& edited) const {
  using enum ScheduleEditor::Activity;
  const jobs::TunableKernel& tunable = *editor_.tunable();
  const QString heading = Text::joined({&edited == &editor_.draft() ? toQString(tunable.planned.name) : QString(),
                                        titleOf(edited.schedule)}) +
                          '\n';
  if (edited.whyIllegal) return heading + tr("Illegal: %1.").arg(toQString(*edited.whyIllegal));
  if (editor_.activity() == Pinning) return heading + tr("Checking it…");
  if (!edited.verdict) {
    return heading + (editor_.activity() == Measuring ? tr("Measuring…")
                      : editor_.activity() == Waiting ? tr("It is measured once the current job has ended.")
                      : editor_.problem().isEmpty()
                          ? tr("Change a knob, and the schedule is measured and kept as a trial.")
                          : editor_.problem());
  }
  const auto& [outcome, defaultMs, bestMs, run, bestIsPinned] = *edited.verdict;
  if (const auto* failure = std::get_if<Failed>(&outcome)) return heading + Text::of(*failure);
  const std::optional<double> ms = msOf(outcome);
  return heading +
         Text::joined(
             {Text::checkedTime(ms, tunable.device),
              bestMs != defaultMs
                  ? (bestIsPinned ? tr("%1 from the pinned") : tr("%1 from the best")).arg(Text::change(bestMs, ms))
                  : QString(),
              tr("%1 from the default").arg(Text::change(defaultMs, ms)),
              editor_.compared() || !withId(workspace_.snapshot().catalog.runs, run) ? QString()
                                                                                     : tr("kept in run %1").arg(run)});
}

}  // namespace temper::gui
