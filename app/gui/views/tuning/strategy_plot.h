#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/chart.h"

namespace temper::gui {

/// What the strategy's variables were at each trial of the selected kernel: CoDSA's temperature and step, or how the
/// cost model rated evolution's population.
class StrategyPlot : public Chart {
  Q_OBJECT

public:
  explicit StrategyPlot(Workspace& workspace);

  void setByTime(bool byTime);

private:
  void restart();
  void showTrials();

  Workspace& workspace_;
  bool byTime_ = false;
  size_t seen_ = 0;
  std::map<std::string, Series> variables_;
};

}  // namespace temper::gui
