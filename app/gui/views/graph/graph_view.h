#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

#include "app/gui/support/appearance.h"
#include "app/gui/views/graph/graph_canvas.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The model as imported or as fused kernels, with a search, and the remarks on what stayed unfused.
class GraphView : public ViewOrHint {
  Q_OBJECT

public:
  explicit GraphView(Workspace& workspace);

private:
  void showModel();
  void chooseAgain();
  void toggle(int repeat);
  void lay(const GraphChoice& choice);
  void search();
  void goToNextMatch();
  void showStatus();

  Workspace& workspace_;
  Background layout_{this};
  GraphChoice choice_;
  std::vector<int> matches_;
  size_t match_ = 0;
  QString failure_;

  QComboBox* form_ =
      comboBox("graphForm", LIVE(tr("Show the graph")), {LIVE(tr("Fused kernels")), LIVE(tr("As imported"))});
  QCheckBox* folded_ = new QCheckBox;
  QLineEdit* search_ = new QLineEdit;
  LineLabel* status_ = dimLabel();
  GraphCanvas* canvas_ = new GraphCanvas(workspace_);
  GridTable* remarks_ = new GridTable("remarks", LIVE(tr("Remarks")));
};

}  // namespace temper::gui
