#pragma once

#include <QSortFilterProxyModel>

#include "app/gui/models/kernel_model.h"
#include "app/gui/state/workspace.h"
#include "app/gui/views/table.h"

namespace temper::gui {

/// Some columns of the focus's kernels, sorted at first by the last. Its selection is the workspace's.
class KernelTable : public Table {
  Q_OBJECT

public:
  KernelTable(Workspace& workspace, const std::vector<KernelModel::Column>& columns, QWidget* parent = nullptr);

  /// Puts each kernel's calls and time beneath its name, for a table too narrow to give them columns.
  void showSummaries();

protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
  void showKernels();
  void showSelection();

  Workspace& workspace_;
  KernelModel* kernels_;
  QSortFilterProxyModel* sorted_;
};

}  // namespace temper::gui
