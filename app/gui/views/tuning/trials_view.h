#pragma once

#include <QComboBox>

#include "app/gui/models/trial_model.h"
#include "app/gui/support/appearance.h"
#include "app/gui/views/tuning/parallel_plot.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The selected kernel's trials: the fastest as parallel coordinates, all that the brushes admit as a table, and the
/// importance of each knob.
class TrialsView : public ViewOrHint {
  Q_OBJECT

public:
  explicit TrialsView(Workspace& workspace);

private:
  void restart();
  void showTrials();
  void showFastest();
  void showAdmitted();
  void chooseRow();

  Workspace& workspace_;
  size_t seen_ = 0;
  std::vector<size_t> trials_;  ///< Of the kernel, as indexes into the snapshot's.
  bool following_ = false;      ///< The selection is being changed for the user, and not by them.

  LineLabel* title_ = strongLabel();
  LineLabel* count_ = strongLabel();
  QComboBox* fastest_ = comboBox("fastest", LIVE(tr("How many trials are drawn")));
  ParallelPlot* parallel_ = new ParallelPlot(workspace_);
  TrialModel* model_ = new TrialModel(workspace_.snapshot(), this);
  Table* table_ =
      new Table("trialTable", LIVE(tr("Trials")), LIVE(tr("No trial is within the brushes, or there is none yet.")));
};

}  // namespace temper::gui
