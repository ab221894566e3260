#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/chart.h"

namespace temper::gui {

/// Each kernel's rate inside the model against its arithmetic intensity, under the device's measured roofs.
class RooflineChart : public Chart {
  Q_OBJECT

public:
  explicit RooflineChart(Workspace& workspace);

private:
  void showProfile();
  void addRoofs(std::vector<Series>& series, const Roofline& roofline) const;

  Workspace& workspace_;
  std::vector<int> kernels_;  ///< Of the first series, which have one point each.
};

}  // namespace temper::gui
