#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/views/schedule/sweep_map.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// Measures every value of one knob, to a curve, or of two, to a heat map.
class SweepPage : public QWidget {
  Q_OBJECT

public:
  explicit SweepPage(ScheduleEditor& editor);

private:
  void listKnobs();
  void startOrStop();
  void showSweep();
  void showCurve(const Landscape& landscape);

  ScheduleEditor& editor_;
  QComboBox* across_ = comboBox("sweepAcross", tr("The knob to sweep"));
  QComboBox* up_ = comboBox("sweepUp", tr("A second knob"));
  QPushButton* start_ = pushButton("sweepKnobs", tr("Sweep"), [this] { startOrStop(); });
  LineLabel* progress_ = dimLabel();
  QLabel* slice_ = paragraph();
  Chart* curve_ = new Chart("sweepCurve", tr("Time of one call"));
  SweepMap* map_ = new SweepMap(editor_);
  std::vector<int> cells_;  ///< Of the curve's points.
};

}  // namespace temper::gui
