#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include "app/gui/state/npu_experiments.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The model's simulated latency as one figure of the drafted NPU changes.
class HardwareSweepView : public QWidget {
  Q_OBJECT

public:
  HardwareSweepView(JobRunner& jobs, NpuExperiments& experiments);

  /// The figures to offer, with their values in the draft. None, while the draft is not valid.
  void offer(std::vector<std::pair<std::string, double>> numbers);

private:
  void suggestValues();
  void start();
  void showPoints();

  JobRunner& jobs_;
  NpuExperiments& experiments_;
  std::vector<std::pair<std::string, double>> numbers_;
  QComboBox* key_ = comboBox("sweptKey", LIVE(tr("Parameter to sweep")));
  QLineEdit* values_ = new QLineEdit;
  QComboBox* schedules_;
  QPushButton* start_ = pushButton("sweep", LIVE(tr("Sweep")), [this] { start(); });
  Chart* chart_ = new Chart("sweepPlot", LIVE(tr("Sweep")));
  GridTable* table_ =
      new GridTable("sweepPoints", LIVE(tr("Points of the sweep")),
                    LIVE(tr("Choose a parameter and press Sweep, to simulate the model at each of its values.")));
};

}  // namespace temper::gui
