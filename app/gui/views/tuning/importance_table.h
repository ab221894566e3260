#pragma once

#include "app/gui/state/background.h"
#include "app/gui/state/workspace.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// How much each knob decides the time of the selected kernel.
class ImportanceTable : public GridTable {
  Q_OBJECT

public:
  explicit ImportanceTable(Workspace& workspace);

private:
  void restart();
  void fitAgain();
  void showShares();

  Workspace& workspace_;
  Background fitting_{this};
  int64_t fittedTrials_ = 0;
  std::vector<std::pair<std::string, double>> shares_;  ///< By knob.
};

}  // namespace temper::gui
