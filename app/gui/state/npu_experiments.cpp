#include "app/gui/state/npu_experiments.h"

#include "app/gui/support/text.h"

namespace temper::gui {

NpuExperiments::NpuExperiments(Workspace& workspace, JobRunner& jobs) : jobs_(jobs) {
  connect(&workspace, &Workspace::opened, this, [this] {
    served_.reset();
    emit servedChanged();
  });
  connect(&jobs, &JobRunner::served, this, [this](const QString& scenarioFile, const jobs::Simulated& result) {
    scenarioFile_ = scenarioFile;
    served_ = result;
    emit servedChanged();
  });
}

void NpuExperiments::serve(const QString& scenarioFile, ScheduleSet schedules) {
  scenarioFile_ = scenarioFile;
  served_.reset();
  emit servedChanged();
  jobs_.serve(toPath(scenarioFile), schedules);
}

}  // namespace temper::gui
