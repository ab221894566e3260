#include "app/gui/views/pages.h"

#include <QBoxLayout>

#include "app/gui/views/code_view.h"
#include "app/gui/views/compare/race_view.h"
#include "app/gui/views/compare/runs_view.h"
#include "app/gui/views/compare/serving_view.h"
#include "app/gui/views/graph/graph_view.h"
#include "app/gui/views/model_header.h"
#include "app/gui/views/npu/npu_view.h"
#include "app/gui/views/profile/profile_view.h"
#include "app/gui/views/start_page.h"
#include "app/gui/views/tuning/trials_view.h"
#include "app/gui/views/tuning/tuning_view.h"

namespace temper::gui {

Pages::Pages(Workspace& workspace, JobRunner& jobs, NpuLab& lab)
    : workspace_(workspace),
      start_(new StartPage),
      tabs_(tabWidget("views", tr("Views"))),
      comparisons_(tabWidget("comparisons", tr("Kinds of comparison"))),
      graph_(new GraphView(workspace)),
      tuning_(new TuningView(workspace)),
      profile_(new ProfileView(workspace)),
      npu_(new NpuView(jobs, lab)) {
  auto* race = new RaceView(workspace);
  race_ = race;
  connect(race, &RaceView::raceRequested, this, &Pages::raceRequested);
  comparisons_->setBackgroundRole(QPalette::Base);
  comparisons_->setAutoFillBackground(true);
  comparisons_->addTab(new RunsView(workspace), tr("Runs"));
  comparisons_->addTab(race_, tr("Strategies"));
  comparisons_->addTab(new ServingView(workspace, lab), tr("Serving"));

  tabs_->addTab(graph_, tr("Graph"));
  tabs_->addTab(tuning_, tr("Tuning"));
  tabs_->addTab(new TrialsView(workspace), tr("Trials"));
  tabs_->addTab(profile_, tr("Profile"));
  tabs_->addTab(comparisons_, tr("Compare"));
  tabs_->addTab(npu_, tr("NPU"));
  tabs_->addTab(new CodeView(workspace), tr("CUDA"));
  tabs_->setCurrentWidget(tuning_);

  addWidget(start_);
  addWidget(stacked(new ModelHeader(workspace), tabs_));
  connect(&workspace_, &Workspace::changed, this, &Pages::showPage);
  connect(&workspace_, &Workspace::opened, this, [this] { startWanted_ = false; });
  connect(&jobs, &JobRunner::followed, this, &Pages::showViewOf);
  connect(&jobs, &JobRunner::searchFinished, this, [this] {
    if (tuning_->isVisible() && !workspace_.snapshot().model.value_or(ModelRecord()).recorded()) showView(profile_);
  });
}

void Pages::showPage() { setCurrentIndex(workspace_.snapshot().model && !startWanted_ ? 1 : 0); }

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
