#pragma once

#include <QComboBox>
#include <QSpinBox>

#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/table.h"
#include "app/jobs/compare/summary.h"

namespace temper::gui {

/// A comparison of strategies over seeds: the focus's, or else its model's latest.
class ComparisonView : public QWidget {
  Q_OBJECT

public:
  explicit ComparisonView(Workspace& workspace);

signals:
  void comparisonRequested();

private:
  std::optional<ComparisonId> wanted() const;
  void read();
  void showSummary();
  void showCurves();
  void showTable();
  QString verdicts() const;
  QColor colorOf(size_t config) const;

  Workspace& workspace_;
  Background reading_{this};
  /// What was last asked for: the project, the comparison, its finished runs, and the threshold.
  std::tuple<std::filesystem::path, std::optional<ComparisonId>, int64_t, double> asked_;
  std::optional<jobs::ComparisonSummary> summary_;

  LineLabel* title_ = strongLabel();
  QDoubleSpinBox* within_ = new QDoubleSpinBox;
  QComboBox* axis_ =
      comboBox("comparisonAxis", LIVE(tr("Horizontal axis")), {LIVE(tr("By trial")), LIVE(tr("By time"))});
  Chart* chart_ = new Chart("comparisonPlot", LIVE(tr("Best so far: mean and 95% confidence band")));
  GridTable* table_ =
      new GridTable("standings", LIVE(tr("Results by strategy")),
                    LIVE(tr("Press New Comparison to run strategies on equal budgets, over several seeds.")));
  QLabel* verdicts_ = paragraph();
};

}  // namespace temper::gui
