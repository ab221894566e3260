#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/state/npu_lab.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// How each tenant of a scenario is served on one NPU.
class ServingView : public QWidget {
  Q_OBJECT

public:
  ServingView(Workspace& workspace, NpuLab& lab);

private:
  void askForScenario();
  void serve(const QString& file);
  void showServed();

  Workspace& workspace_;
  NpuLab& lab_;
  QComboBox* schedules_;
  QPushButton* again_ = pushButton("serveAgain", tr("Serve Again"), [this] { serve(lab_.scenarioFile()); });
  LineLabel* title_ = strongLabel();
  Chart* chart_ = new Chart("servingPlot", tr("Requests that end within a latency"));
  GridTable* table_ = new GridTable("tenants", tr("Tenants"),
                                    tr("Make or open a scenario, to serve several models on one simulated NPU."));
};

}  // namespace temper::gui
