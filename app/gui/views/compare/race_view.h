#pragma once

#include <QComboBox>
#include <QSpinBox>

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/table.h"
#include "app/jobs/compare/summary.h"

namespace temper::gui {

/// A race of strategies over seeds: the focus's, or else its model's latest.
class RaceView : public QWidget {
  Q_OBJECT

public:
  explicit RaceView(Workspace& workspace);

signals:
  void raceRequested();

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
  /// What was last asked for: the project, the race, its finished runs, and how near counts.
  std::tuple<std::filesystem::path, std::optional<ComparisonId>, int64_t, double> asked_;
  std::optional<jobs::ComparisonSummary> summary_;

  LineLabel* title_ = strongLabel();
  QDoubleSpinBox* within_ = new QDoubleSpinBox;
  QComboBox* axis_ = comboBox("raceAxis", tr("Horizontal axis"), {tr("By trial"), tr("By time")});
  Chart* chart_ = new Chart("racePlot", tr("Best so far: mean and 95% confidence band"));
  GridTable* table_ = new GridTable("standings", tr("Standings"),
                                    tr("Press New Race to run strategies on equal budgets, over several seeds."));
  QLabel* verdicts_ = paragraph();
};

}  // namespace temper::gui
