#include "app/gui/views/pages.h"

#include <QBoxLayout>

#include "app/gui/support/appearance.h"
#include "app/gui/views/classroom/classroom_view.h"
#include "app/gui/views/compare/comparison_view.h"
#include "app/gui/views/compare/runs_view.h"
#include "app/gui/views/compare/serving_view.h"
#include "app/gui/views/compare/study_view.h"
#include "app/gui/views/graph/graph_view.h"
#include "app/gui/views/model_header.h"
#include "app/gui/views/npu/npu_view.h"
#include "app/gui/views/profile/profile_view.h"
#include "app/gui/views/schedule/schedule_view.h"
#include "app/gui/views/start_page.h"
#include "app/gui/views/tuning/trials_view.h"
#include "app/gui/views/tuning/tuning_view.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {
namespace {

constexpr const char* kFirstKernel = "matmul:m=197,n=768,k=768";

/// Pages are otherwise as wide as the widest of them needs, which squeezes the docks beside every other.
template <typename Stack>
void fitPageInFront(const Stack& pages) {
  for (int index = 0; index < pages.count(); ++index) {
    const QSizePolicy::Policy policy = index == pages.currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
    pages.widget(index)->setSizePolicy(policy, QSizePolicy::Preferred);
  }
  // Qt would tell the window only later, after it has made room for a dock that returns.
  for (QWidget* widget = pages.currentWidget(); widget; widget = widget->parentWidget()) widget->updateGeometry();
}

}  // namespace

Pages::Pages(const State& state, const TuningOptionsBar& choices)
    : workspace_(state.workspace),
      start_(new StartPage),
      tabs_(tabWidget("views", LIVE(tr("Views")))),
      comparisons_(tabWidget("comparisons", LIVE(tr("Kinds of comparison")))),
      graph_(new GraphView(workspace_)),

      profile_(new ProfileView(workspace_)),
      npu_(new NpuView(workspace_, state.jobs, choices)),
      schedule_(new ScheduleView(workspace_, state.editor, choices)),
      classroom_(new ClassroomView(workspace_, state.classroom, choices)),
      study_(new StudyView(workspace_, state.jobs, choices)) {
  auto* tuning = new TuningView(workspace_, state.jobs);
  tuning_ = tuning;
  auto* comparison = new ComparisonView(workspace_);
  comparison_ = comparison;
  connect(comparison, &ComparisonView::comparisonRequested, this, &Pages::comparisonRequested);
  comparisons_->setBackgroundRole(QPalette::Base);
  comparisons_->setAutoFillBackground(true);
  addTab(comparisons_, new RunsView(workspace_), LIVE(tr("Runs")));
  addTab(comparisons_, comparison_, LIVE(tr("Strategies")));
  addTab(comparisons_, new ServingView(workspace_, state.experiments), LIVE(tr("Serving")));
  addTab(comparisons_, study_, LIVE(tr("Portability")));

  addTab(tabs_, graph_, LIVE(tr("Graph")));
  addTab(tabs_, tuning_, LIVE(tr("Tuning")));
  addTab(tabs_, new TrialsView(workspace_), LIVE(tr("Trials")));
  addTab(tabs_, schedule_, LIVE(tr("Schedule")));
  addTab(tabs_, profile_, LIVE(tr("Profile")));
  addTab(tabs_, comparisons_, LIVE(tr("Compare")));
  addTab(tabs_, npu_, LIVE(tr("NPU")));
  addTab(tabs_, classroom_, LIVE(tr("Classroom")));
  tabs_->setCurrentWidget(tuning_);

  fitPageInFront(*comparisons_);
  fitPageInFront(*tabs_);

  addWidget(start_);
  addWidget(stacked(new ModelHeader(workspace_, state.jobs), tabs_));
  connect(&workspace_, &Workspace::refocused, this, [this] {
    if (!workspace_.snapshot().model && !classroom_->isVisible()) startWanted_.reset();
  });
  connect(&workspace_, &Workspace::changed, this, &Pages::showPage);
  connect(&workspace_, &Workspace::opened, this, [this] {
    if (tabs_->currentWidget() != classroom_) startWanted_.reset();
    showPage();
  });
  connect(tabs_, &QTabWidget::currentChanged, this, &Pages::showPage);
  connect(start_, &StartPage::classroomRequested, this, [this] {
    showView(classroom_);
    classroom_->setFocus();
  });
  connect(start_, &StartPage::npuRequested, this, &Pages::showNpu);
  connect(start_, &StartPage::scheduleRequested, this, [this, &jobs = state.jobs] {
    jobs.open({kFirstKernel}, {});
    opensForSchedule_ = true;
  });
  connect(&state.jobs, &JobRunner::asked, this, [this] { opensForSchedule_ = false; });
  connect(comparisons_, &QTabWidget::currentChanged, this, &Pages::showPage);
  connect(study_, &StudyView::started, this, [this] {
    comparisons_->setCurrentWidget(study_);
    showView(comparisons_);
  });
  connect(tuning, &TuningView::designChosen, npu_, &NpuView::save);
  connect(&state.jobs, &JobRunner::followed, this,
          [this](Focus::Kind kind) { std::exchange(opensForSchedule_, false) ? showSchedule() : showViewOf(kind); });
  connect(&state.jobs, &JobRunner::searchFinished, this, [this] {
    const ModelRecord model = workspace_.snapshot().model.value_or(ModelRecord());
    if (tuning_->isVisible() && model.hasCode() && !model.planSpace) showView(profile_);
  });
}

void Pages::showPage() {
  const bool start = startWanted_.value_or(!workspace_.snapshot().model);
  setCurrentIndex(start ? 0 : 1);
  fitPageInFront(*comparisons_);
  fitPageInFront(*tabs_);
  fitPageInFront(*this);
  emit roomWanted(wantsRoom());
}

bool Pages::wantsRoom() const {
  const QWidget* front =
      tabs_->currentWidget() == comparisons_ ? comparisons_->currentWidget() : tabs_->currentWidget();
  return currentWidget() != start_ && (front == schedule_ || front == classroom_ || front == study_);
}

QString Pages::manualPage() const {
  constexpr std::array kOfTabs{"window.md#graph", "window.md#tuning",  "window.md#trials",
                               "schedules.md",    "window.md#profile", "",
                               "window.md#npu",   "classroom.md"};
  constexpr std::array kOfComparisons{"window.md#compare", "search.md#comparing-strategies",
                                      "npu.md#serving-several-models", "study.md"};
  if (currentWidget() == start_) return "window.md";
  return tabs_->currentWidget() == comparisons_ ? kOfComparisons.at(comparisons_->currentIndex())
                                                : kOfTabs.at(tabs_->currentIndex());
}

void Pages::showSchedule() {
  showView(schedule_);
  schedule_->findChild<QTabWidget*>()->setCurrentIndex(0);
}

void Pages::showNpu() { showView(npu_); }

void Pages::openLesson(const QString& path) {
  classroom_->openFile(path);
  showView(classroom_);
}

void Pages::showStart() {
  startWanted_ = true;
  showPage();
}

void Pages::showTab(int index) {
  startWanted_ = false;
  tabs_->setCurrentIndex(index);
  showPage();
}

void Pages::showViewOf(Focus::Kind kind) {
  if (kind == Focus::Kind::Comparison) comparisons_->setCurrentWidget(comparison_);
  showView(std::array<QWidget*, 4>{graph_, tuning_, profile_, comparisons_}.at(static_cast<size_t>(kind)));
}

void Pages::keepOrShowViewOf(Focus::Kind kind) {
  kind == Focus::Kind::Model || kind == Focus::Kind::Run ? showTab(tabs_->currentIndex()) : showViewOf(kind);
}

}  // namespace temper::gui
