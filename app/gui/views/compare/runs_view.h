#pragma once

#include <QComboBox>
#include <QListWidget>

#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// Any runs against a baseline, kernel by kernel, and how their schedules of one kernel differ.
class RunsView : public ViewOrHint {
  Q_OBJECT

public:
  explicit RunsView(Workspace& workspace);

private:
  struct Entry {
    RunRecord run;
    std::vector<KernelResult> kernels;
    Series curve;
  };

  void listRuns();
  void read();
  void showEntries();
  void showCurves();
  void showSchedules();
  bool isLikeFocus(const RunRecord& run) const;
  void chooseRow(int row);
  QString labelOf(const RunRecord& run) const;

  Workspace& workspace_;
  Background reading_{this};
  std::vector<RunId> listed_;
  std::map<RunId, bool>
      ticked_;  ///< By the user. Other runs are ticked if they are the latest of the focus's model and machine.
  std::vector<Entry> entries_;  ///< The baseline first.
  std::vector<KernelRecord> kernels_;

  QComboBox* baseline_ = comboBox("baseline", LIVE(tr("Baseline")));
  QListWidget* runs_ = new QListWidget;
  GridTable* times_ = new GridTable("runTimes", LIVE(tr("Times of the runs")), LIVE(tr("Tick the runs to compare.")));
  Chart* curves_ = new Chart("runCurves", LIVE(tr("The model's best time so far")));
  QLabel* warmStarts_ = paragraph();
  LineLabel* kernel_ = strongLabel();
  GridTable* schedules_ =
      new GridTable("runSchedules", LIVE(tr("Schedules of the runs")), LIVE(tr("Choose a kernel above.")));
};

}  // namespace temper::gui
