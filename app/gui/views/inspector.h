#pragma once

#include <QFormLayout>

#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The selected kernel with its best schedule, and any node, trial or slice of it that is selected.
class Inspector : public ViewOrHint {
  Q_OBJECT

public:
  explicit Inspector(Workspace& workspace);

private:
  /// A caption and its value.
  using Facts = std::vector<std::pair<QString, QString>>;

  void showSelection();
  Facts factsOf(int kernel) const;
  Facts factsOf(const Trial& trial) const;
  Facts factsOf(const temper::Box& box) const;
  Facts factsOf(const TraceEvent& event) const;
  QString noteOn(const KernelResult& result) const;
  void showFacts(const Facts& facts);

  Workspace& workspace_;
  QLabel* name_ = paragraph();
  QLabel* detail_ = paragraph();
  QFormLayout* facts_ = new QFormLayout;
  QLabel* note_ = paragraph();
  GridTable* knobs_ = new GridTable("schedule", LIVE(tr("Schedule")));
};

}  // namespace temper::gui
