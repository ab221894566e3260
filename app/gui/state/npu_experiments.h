#pragma once

#include "app/gui/state/job_runner.h"
#include "app/jobs/npu/hardware_sweep.h"
#include "app/jobs/npu/simulate.h"

namespace temper::gui {

/// The NPU work that no project stores: the description in the form, its last sweep, and the last scenario served.
class NpuExperiments : public QObject {
  Q_OBJECT

public:
  struct SweepResult {
    QString model;
    std::string key;
    std::vector<jobs::SweepPoint> points;
  };

  NpuExperiments(Workspace& workspace, JobRunner& jobs);

  /// Null until the form has been shown. It need not be valid.
  const nlohmann::json& draft() const { return draft_; }
  void setDraft(nlohmann::json draft) { draft_ = std::move(draft); }

  /// Queues a sweep of the draft, on the focus's model.
  void sweep(const std::string& key, const std::vector<double>& values, ScheduleSet schedules);
  const SweepResult& swept() const { return swept_; }

  void serve(const QString& scenarioFile, ScheduleSet schedules);
  const QString& scenarioFile() const { return scenarioFile_; }
  const std::optional<jobs::Simulated>& served() const { return served_; }

signals:
  void sweptChanged();
  void servedChanged();

private:
  Workspace& workspace_;
  JobRunner& jobs_;
  nlohmann::json draft_;
  SweepResult swept_;
  QString scenarioFile_;
  std::optional<jobs::Simulated> served_;
};

}  // namespace temper::gui
