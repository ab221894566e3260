#pragma once

#include "app/gui/state/job_runner.h"
#include "app/jobs/npu/simulate.h"

namespace temper::gui {

/// The NPU work that no project stores: the last scenario served.
class NpuExperiments : public QObject {
  Q_OBJECT

public:
  NpuExperiments(Workspace& workspace, JobRunner& jobs);

  void serve(const QString& scenarioFile, ScheduleSet schedules);
  const QString& scenarioFile() const { return scenarioFile_; }
  const std::optional<jobs::Simulated>& served() const { return served_; }

signals:
  void servedChanged();

private:
  JobRunner& jobs_;
  QString scenarioFile_;
  std::optional<jobs::Simulated> served_;
};

}  // namespace temper::gui
