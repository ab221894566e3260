#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include "app/gui/state/npu_lab.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The model's simulated latency as one figure of the drafted NPU changes.
class SweepView : public QWidget {
  Q_OBJECT

public:
  SweepView(JobRunner& jobs, NpuLab& lab);

  /// The figures to offer, with their values in the draft. None, while the draft is not valid.
  void offer(std::vector<std::pair<std::string, double>> numbers);

private:
  void suggestValues();
  void start();
  void showPoints();

  JobRunner& jobs_;
  NpuLab& lab_;
  std::vector<std::pair<std::string, double>> numbers_;
  QComboBox* key_ = comboBox("sweptKey", tr("Figure to sweep"));
  QLineEdit* values_ = new QLineEdit;
  QComboBox* schedules_;
  QPushButton* start_ = pushButton("sweep", tr("Sweep"), [this] { start(); });
  Chart* chart_ = new Chart("sweepPlot", tr("Sweep"));
  GridTable* table_ =
      new GridTable("sweepPoints", tr("Points of the sweep"),
                    tr("Choose a figure and press Sweep, to simulate the model at each of its values."));
};

}  // namespace temper::gui
