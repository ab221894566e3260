#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/state/npu_experiments.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// How each tenant of a scenario is served on one NPU.
class ServingView : public QWidget {
  Q_OBJECT

public:
  ServingView(Workspace& workspace, NpuExperiments& experiments);

private:
  void askForScenario();
  void serve(const QString& file);
  void showServed();

  Workspace& workspace_;
  NpuExperiments& experiments_;
  QComboBox* schedules_;
  QPushButton* again_ =
      pushButton("serveAgain", LIVE(tr("Serve Again")), [this] { serve(experiments_.scenarioFile()); });
  LineLabel* title_ = strongLabel();
  Chart* chart_ = new Chart("servingPlot", LIVE(tr("Cumulative distribution of latency")));
  GridTable* table_ = new GridTable("tenants", LIVE(tr("Tenants")),
                                    LIVE(tr("Make or open a scenario, to serve several models on one simulated NPU.")));
};

}  // namespace temper::gui
