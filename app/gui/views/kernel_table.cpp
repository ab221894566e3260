#include "app/gui/views/kernel_table.h"

namespace temper::gui {

KernelTable::KernelTable(Workspace& workspace, const QString& name, const LiveText& accessibleName,
                         std::function<Grid(const Snapshot&)> gridOf, int sortColumn)
    : GridTable(name, accessibleName, LIVE(tr("Open a model to see its kernels."))) {
  sortByColumn(sortColumn, Qt::DescendingOrder);
  workspace.follow(this, [this, &workspace, gridOf = std::move(gridOf)] {
    setGrid(gridOf(workspace.snapshot()));
    selectRow(workspace.selectedKernel().value_or(-1));
  });
  connect(this, &GridTable::rowChosen, this, [&workspace](int row) {
    // A total follows the kernels.
    if (row < std::ssize(workspace.snapshot().kernels)) workspace.select(row);
  });
}

}  // namespace temper::gui
