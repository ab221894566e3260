#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/support/appearance.h"
#include "app/gui/views/schedule/knob_sweep_map.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// Measures every value of one knob, to a curve, or of two, to a heat map.
class KnobSweepPage : public QWidget {
  Q_OBJECT

public:
  explicit KnobSweepPage(ScheduleEditor& editor);

private:
  void listKnobs();
  void startOrStop();
  void showSweep();
  void showCurve(const Landscape& landscape);

  ScheduleEditor& editor_;
  QComboBox* across_ = comboBox("sweepAcross", LIVE(tr("The knob to sweep")));
  QComboBox* up_ = comboBox("sweepUp", LIVE(tr("A second knob")));
  QPushButton* start_ = pushButton("sweepKnobs", {}, [this] { startOrStop(); });
  LineLabel* progress_ = dimLabel();
  QLabel* slice_ = paragraph();
  Chart* curve_ = new Chart("sweepCurve", LIVE(tr("Time of one call")));
  KnobSweepMap* map_ = new KnobSweepMap(editor_);
  std::vector<int> cells_;  ///< Of the curve's points.
};

}  // namespace temper::gui
