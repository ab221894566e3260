#include "app/gui/views/pages.h"

#include <QBoxLayout>

#include "app/gui/views/classroom/classroom_view.h"
#include "app/gui/views/compare/race_view.h"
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

namespace temper::gui {
namespace {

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

Pages::Pages(const State& state, const ChoicesBar& choices)
    : workspace_(state.workspace),
      start_(new StartPage),
      tabs_(tabWidget("views", tr("Views"))),
      comparisons_(tabWidget("comparisons", tr("Kinds of comparison"))),
      graph_(new GraphView(workspace_)),
      tuning_(new TuningView(workspace_)),
      profile_(new ProfileView(workspace_)),
      npu_(new NpuView(state.jobs, state.lab)),
      schedule_(new ScheduleView(workspace_, state.editor, choices)),
      classroom_(new ClassroomView(workspace_, state.classroom, choices)),
      study_(new StudyView(workspace_, state.jobs, choices)) {
  auto* race = new RaceView(workspace_);
  race_ = race;
  connect(race, &RaceView::raceRequested, this, &Pages::raceRequested);
  comparisons_->setBackgroundRole(QPalette::Base);
  comparisons_->setAutoFillBackground(true);
  comparisons_->addTab(new RunsView(workspace_), tr("Runs"));
  comparisons_->addTab(race_, tr("Strategies"));
  comparisons_->addTab(new ServingView(workspace_, state.lab), tr("Serving"));
  comparisons_->addTab(study_, tr("Portability"));

  tabs_->addTab(graph_, tr("Graph"));
  tabs_->addTab(tuning_, tr("Tuning"));
  tabs_->addTab(new TrialsView(workspace_), tr("Trials"));
  tabs_->addTab(schedule_, tr("Schedule"));
  tabs_->addTab(profile_, tr("Profile"));
  tabs_->addTab(comparisons_, tr("Compare"));
  tabs_->addTab(npu_, tr("NPU"));
  tabs_->addTab(classroom_, tr("Classroom"));
  tabs_->setCurrentWidget(tuning_);

  fitPageInFront(*comparisons_);
  fitPageInFront(*tabs_);

  addWidget(start_);
  addWidget(stacked(new ModelHeader(workspace_), tabs_));
  connect(&workspace_, &Workspace::refocused, this, [this] {
    if (!workspace_.snapshot().model) startWanted_.reset();
  });
  connect(&workspace_, &Workspace::changed, this, &Pages::showPage);
  connect(&workspace_, &Workspace::opened, this, [this] {
    startWanted_.reset();
    showPage();
  });
  connect(tabs_, &QTabWidget::currentChanged, this, &Pages::showPage);
  connect(start_, &StartPage::classroomRequested, this, [this] {
    showView(classroom_);
    classroom_->setFocus();
  });
  connect(comparisons_, &QTabWidget::currentChanged, this, &Pages::showPage);
  connect(study_, &StudyView::started, this, [this] {
    comparisons_->setCurrentWidget(study_);
    showView(comparisons_);
  });
  connect(&state.jobs, &JobRunner::followed, this, &Pages::showViewOf);
  connect(&state.jobs, &JobRunner::searchFinished, this, [this] {
    if (tuning_->isVisible() && !workspace_.snapshot().model.value_or(ModelRecord()).recorded()) showView(profile_);
  });
}

void Pages::showPage() {
  const bool start = startWanted_.value_or(!workspace_.snapshot().model);
  setCurrentIndex(start ? 0 : 1);
  fitPageInFront(*comparisons_);
  fitPageInFront(*tabs_);
  fitPageInFront(*this);
  const QWidget* front =
      tabs_->currentWidget() == comparisons_ ? comparisons_->currentWidget() : tabs_->currentWidget();
  emit roomWanted(!start && (front == schedule_ || front == classroom_ || front == study_));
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
  if (kind == Focus::Kind::Comparison) comparisons_->setCurrentWidget(race_);
  showView(std::array<QWidget*, 4>{graph_, tuning_, profile_, comparisons_}.at(static_cast<size_t>(kind)));
}

void Pages::keepOrShowViewOf(Focus::Kind kind) {
  kind == Focus::Kind::Model || kind == Focus::Kind::Run ? showTab(tabs_->currentIndex()) : showViewOf(kind);
}

}  // namespace temper::gui
