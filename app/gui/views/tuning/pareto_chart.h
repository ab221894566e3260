#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/chart.h"

namespace temper::gui {

/// A run's trials, with its objective against the figure that it limits, their Pareto front, and the limit.
class ParetoChart : public Chart {
  Q_OBJECT

public:
  explicit ParetoChart(Workspace& workspace);

  /// Whether the run has a limit, and so anything to show here.
  static bool suits(const Snapshot& snapshot);

signals:
  /// The user has clicked it. It is selected by then.
  void chosen(const temper::Trial& trial);

private:
  void showTrials();

  Workspace& workspace_;
  std::vector<std::vector<size_t>> trials_;  ///< For each point of each series, its place in the snapshot's.
};

}  // namespace temper::gui
