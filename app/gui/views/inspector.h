#pragma once

#include <QFormLayout>

#include "app/gui/models/schedule_model.h"
#include "app/gui/state/workspace.h"
#include "app/gui/views/parts.h"
#include "app/gui/views/table.h"

namespace temper::gui {

/// The selected kernel: its size, how it stands in the run, and its best schedule.
class Inspector : public ViewOrHint {
  Q_OBJECT

public:
  explicit Inspector(Workspace& workspace, QWidget* parent = nullptr);

private:
  LineLabel* addFact(const QString& caption);
  void showKernel();

  Workspace& workspace_;
  QLabel* name_ = paragraph();
  QFormLayout* facts_ = new QFormLayout;
  LineLabel* family_ = addFact(tr("Family"));
  LineLabel* calls_ = addFact(tr("Calls"));
  LineLabel* work_ = addFact(tr("Work"));
  LineLabel* traffic_ = addFact(tr("Data"));
  LineLabel* default_ = addFact(tr("Default"));
  LineLabel* best_ = addFact(tr("Best"));
  LineLabel* speedup_ = addFact(tr("Speed-up"));
  LineLabel* rate_ = addFact(tr("Rate"));
  LineLabel* trials_ = addFact(tr("Trials"));
  QLabel* note_ = paragraph();
  Table* knobs_ = new Table(tr("Best schedule"));
  ScheduleModel* schedule_ = new ScheduleModel(this);
};

}  // namespace temper::gui
