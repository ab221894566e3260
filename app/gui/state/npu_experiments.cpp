#include "app/gui/state/npu_experiments.h"

#include <QFileInfo>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"

namespace temper::gui {

NpuExperiments::NpuExperiments(Workspace& workspace, JobRunner& jobs) : workspace_(workspace), jobs_(jobs) {
  connect(&workspace_, &Workspace::opened, this, [this] {
    swept_ = {};
    served_.reset();
    emit sweptChanged();
    emit servedChanged();
  });
}

void NpuExperiments::sweep(const std::string& key, const std::vector<double>& values, ScheduleSet schedules) {
  const jobs::Setup setup = jobs_.setupFor({});
  const QString model = toQString(workspace_.snapshot().model->name);
  const jobs::HardwareSweep plan{draft_, key, values, schedules};
  jobs_.add({LIVE(tr("Sweep an NPU on %1").arg(model)), [=, this](const jobs::Control& control) -> Continuation {
               SweepResult sofar{model, key};
               jobs::sweep(setup, plan, control, [&](const jobs::SweepPoint& point) {
                 sofar.points.push_back(point);
                 jobs_.queue().post([this, sofar] {
                   swept_ = sofar;
                   emit sweptChanged();
                 });
               });
               return [] {};
             }});
}

void NpuExperiments::serve(const QString& scenarioFile, ScheduleSet schedules) {
  scenarioFile_ = scenarioFile;
  served_.reset();
  emit servedChanged();
  jobs_.add({LIVE(tr("Serve %1").arg(QFileInfo(scenarioFile).fileName())),
             [=, this, setup = jobs_.setupFor({})](const jobs::Control& control) -> Continuation {
               return [=, this, result = jobs::simulate(setup, toPath(scenarioFile), schedules, control)] {
                 scenarioFile_ = scenarioFile;
                 served_ = result;
                 emit servedChanged();
               };
             }});
}

}  // namespace temper::gui
